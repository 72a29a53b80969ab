types:
  Node:
    fields:
      speed: {type: float, meta: {range: [0, 1]}}
