types:
  Node:
    fields:
       age: int
