types:
  Node:
    fields:
      shown: {type: bool, default: 1}
