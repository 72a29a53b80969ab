types:
  Node:
    fields:
      children: list<weak<Node>>
      parent: {type: weak<Node>, inverse: children}
