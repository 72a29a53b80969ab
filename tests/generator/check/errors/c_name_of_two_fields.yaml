types:
  Node:
    fields:
      name: string
      name_length: int
