types:
  Node:
    fields:
      size: {type: float, default: NaN}
