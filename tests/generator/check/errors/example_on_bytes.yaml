types:
  Node:
    fields:
      data: {type: bytes, example: abc}
