types:
  Node:
    fields:
      age:
