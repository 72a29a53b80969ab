types:
  Node:
    fields:
      name: {type: string, clone: reset}
