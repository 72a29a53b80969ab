types:
  Node:
    fields:
      age: {default: 1}
