types:
  Node:
    fields:
      weights: {type: map<Node, float>}
