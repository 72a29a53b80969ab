types:
  Node:
    fields:
      children: list<Node>
      parent: {type: list<weak<Node>>, inverse: children}
