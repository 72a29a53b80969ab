types:
  Node:
    fields:
      sizes: {type: list<int>, default: 1}
