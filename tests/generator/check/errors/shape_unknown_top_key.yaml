enum:
  Blend: [normal]
types:
  Mode: Blend
