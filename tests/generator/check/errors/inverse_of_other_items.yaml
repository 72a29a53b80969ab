types:
  Node:
    fields:
      children: list<Ref>
      parent: {type: weak<Node>, inverse: children}
