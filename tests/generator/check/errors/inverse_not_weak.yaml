types:
  Node:
    fields:
      children: list<Node>
      parent: {type: optional<Node>, inverse: children}
