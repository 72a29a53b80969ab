types:
  Node:
    fields:
      children: list<Node
