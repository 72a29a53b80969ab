types:
  Shape:
    abstract: true
    methods:
      area: {returns: double, abstract: true}
  Circle: {extends: Shape}
