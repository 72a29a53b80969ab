interfaces:
  Shape:
  Solid: {implements: [Shape]}
