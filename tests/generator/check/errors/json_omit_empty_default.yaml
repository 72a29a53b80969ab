types:
  Node:
    fields:
      sizes: {type: list<int>, default: [1], json: {omit_empty: true}}
