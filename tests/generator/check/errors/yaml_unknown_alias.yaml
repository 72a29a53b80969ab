types:
  Node:
    fields:
      a: &number int
      b: *numbr
