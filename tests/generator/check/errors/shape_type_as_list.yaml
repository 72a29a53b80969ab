types:
  Node:
    fields:
      children: [Node]
