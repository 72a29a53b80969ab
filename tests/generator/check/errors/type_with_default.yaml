types:
  Node:
    fields:
      age: int = 5
