interfaces:
  Solid:
    methods:
      radius: {returns: float, const: true}
types:
  Rock: {implements: [Soild]}
