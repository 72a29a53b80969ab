types:
  Node:
    fields:
      children: list<Nod>
      parent: {type: weak<Node>, inverse: children}
