types:
  Node:
    fields:
      parent: optional<weak<Node>>
