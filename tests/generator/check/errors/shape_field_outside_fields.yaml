types:
  Node:
    name: string
