types:
  Node:
    hooks: [create]
