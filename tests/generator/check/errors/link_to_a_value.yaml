types:
  Node:
    fields:
      name: {type: string, clone: link}
