types:
  Node:
    fields:
      names: array<string, 3>
