types:
  Node:
    fields:
      a: {type: int[3]}
