interfaces:
  Solid:
    methods:
      radius: {returns: float, const: true}
types:
  Node:
    methods:
      radius: {returns: double, const: true}
  Rock: {extends: Node, implements: [Solid]}
