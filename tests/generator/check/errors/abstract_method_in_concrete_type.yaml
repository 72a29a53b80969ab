types:
  Shape:
    methods:
      area: {returns: double, abstract: true}
