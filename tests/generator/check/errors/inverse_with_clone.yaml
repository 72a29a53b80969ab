types:
  Node:
    fields:
      children: list<Node>
      parent: {type: weak<Node>, inverse: children, clone: detach}
