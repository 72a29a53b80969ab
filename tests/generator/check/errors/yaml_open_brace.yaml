types:
  Node:
    fields:
      a: {type: int
      b: int
