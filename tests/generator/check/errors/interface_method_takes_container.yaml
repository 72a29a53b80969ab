interfaces:
  Solid:
    methods:
      fit: {params: {sizes: list<int>}}
types:
  Rock: {implements: [Solid]}
