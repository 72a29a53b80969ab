types:
  Node:
    fields:
      [x, y]: float
