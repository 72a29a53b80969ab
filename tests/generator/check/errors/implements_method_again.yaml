interfaces:
  Solid:
    methods:
      radius: {returns: float, const: true}
types:
  Rock: {implements: [Solid]}
  Boulder:
    extends: Rock
    methods:
      radius: {returns: float, const: true}
