types:
  Node:
    fields:
      samples: array<float, 65537>
