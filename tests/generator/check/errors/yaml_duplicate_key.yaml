types:
  Node:
    fields:
      size: int
      size: float
