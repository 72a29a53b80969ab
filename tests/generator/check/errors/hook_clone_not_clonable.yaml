types:
  Node:
    clonable: false
    hooks: [clone]
