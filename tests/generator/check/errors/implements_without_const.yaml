interfaces:
  Solid:
    methods:
      radius: {returns: float, const: true}
types:
  Rock:
    implements: [Solid]
    methods:
      radius: {returns: float}
