interfaces:
  Solid:
    methods:
      radius: {abstract: true}
