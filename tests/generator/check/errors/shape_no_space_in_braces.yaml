types:
  Node:
    fields:
      age: {type:int}
