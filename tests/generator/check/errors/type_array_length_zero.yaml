types:
  Node:
    fields:
      scale: array<float, 0>
