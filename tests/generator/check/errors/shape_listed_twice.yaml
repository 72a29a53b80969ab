types:
  Node:
    hooks: [init, init]
