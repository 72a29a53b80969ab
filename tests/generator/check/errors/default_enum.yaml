enums:
  Blend: [normal, add]
types:
  Node:
    fields:
      blend: {type: Blend, default: Normal}
