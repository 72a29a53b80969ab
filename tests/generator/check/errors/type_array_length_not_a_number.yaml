types:
  Node:
    fields:
      scale: array<float, COUNT>
