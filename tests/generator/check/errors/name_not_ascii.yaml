types:
  Node:
    fields:
      größe: int
