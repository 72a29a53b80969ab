types:
  Node:
    fields:
      size: {type: int, default: 1.5}
