types:
  Node:
    fields:
      mode: {type: int, default: 0755}
