types:
  Node:
    hooks: [destroy]
