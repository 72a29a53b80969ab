types:
  Node:
    fields:
      z-order: int
