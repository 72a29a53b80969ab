prefix: Geo

enums:
  Cap: [butt, round]

structs:
  Point: {fields: {x: float, y: {type: float, default: 1}}}

externs:
  Log: {c: FILE *, include: <stdio.h>}

types:
  Colour: uint32
  Shape:
    abstract: true
    fields:
      fill: {type: Colour, clone: share}
      title: {type: string, default: shape, readonly: true}
    methods:
      area: {returns: double, abstract: true}
      describe: {}
    hooks: [init]
