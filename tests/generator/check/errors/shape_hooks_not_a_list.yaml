types:
  Node:
    hooks: init
