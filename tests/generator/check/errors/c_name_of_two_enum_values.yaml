enums:
  Blend: [pre-multiplied, pre_multiplied]
