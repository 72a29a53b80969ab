types:
  Node:
    fields:
      weights: set<float>
