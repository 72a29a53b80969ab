types:
  Node:
    description: One element.
