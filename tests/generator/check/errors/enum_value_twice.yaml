enums:
  Blend: [add, normal, add]
