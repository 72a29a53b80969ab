types:
  Node:
    fields:
      speed: {type: float, meta: {unit: "a\0b"}}
