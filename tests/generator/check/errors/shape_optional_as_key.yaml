types:
  Node:
    fields:
      age: {type: int, optional: true}
