types:
  Node:
    fields:
      groups: map<string, list<Node>>
