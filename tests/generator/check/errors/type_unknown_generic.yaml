types:
  Node:
    fields:
      children: vector<Node>
