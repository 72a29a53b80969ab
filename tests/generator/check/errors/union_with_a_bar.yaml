types:
  Node:
    fields:
      id: int64 | string
