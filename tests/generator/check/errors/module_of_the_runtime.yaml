module: ref_world
types:
  Node:
