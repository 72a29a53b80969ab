types:
  Node:
    feilds: {x: int}
