types:
  Node:
    fields:
      next: {type: optional<Node>, clone: shallow}
