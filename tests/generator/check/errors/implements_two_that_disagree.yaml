interfaces:
  Solid:
    methods:
      radius: {returns: float, const: true}
  Round:
    methods:
      radius: {returns: int}
types:
  Rock: {implements: [Solid, Round]}
