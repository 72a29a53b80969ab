types:
  Node:
    fields:
      children: list<Node>
      parent: {type: weak<Ref>, inverse: children}
