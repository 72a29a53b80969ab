interfaces:
  Shape:
  Solid: {extends: Shape}
