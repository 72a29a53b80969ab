enums:
  Blend: [normal, add]
types:
  Blend: {}
