types:
  Node:
    fields:
      age: {type: int, unit: years}
