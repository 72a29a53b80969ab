types:
  Node:
    fields:
      size:
        type: float
        default: 1,5
