types:
  Node:
    fields:
      scale: float[3]
