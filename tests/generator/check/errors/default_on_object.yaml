types:
  Node:
    fields:
      next: {type: optional<Node>, default: null}
