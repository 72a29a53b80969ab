types:
  Node:
    fields:
      scale: {type: array<float, 3>, default: [1, 1]}
