types:
  Node:
    fields:
      size: {type: float, default: 1e39}
