types:
  Node:
    fields:
      age: {type: int, doc: In years, rounded down}
