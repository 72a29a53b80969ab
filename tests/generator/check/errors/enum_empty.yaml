enums:
  Blend: []
