types:
  Node:
    fields:
      a: {type: int, json: {key: b}}
      b: int
