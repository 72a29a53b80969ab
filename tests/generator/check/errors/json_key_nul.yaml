types:
  Node:
    fields:
      a: {type: int, json: {key: "\0"}}
