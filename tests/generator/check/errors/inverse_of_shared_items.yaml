types:
  Node:
    fields:
      children: {type: list<Node>, clone: share}
      parent: {type: weak<Node>, inverse: children}
