types:
  Node:
    fields:
      matrix: array<array<float, 4>, 4>
