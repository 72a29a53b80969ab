enums:
  Blend: [normal]
