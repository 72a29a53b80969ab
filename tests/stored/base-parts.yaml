doc: What world.yaml imports.
prefix: Bp

enums:
  Blend: [normal, add, pre-multiplied]
  Mode:
    doc: How vertices are joined.
    values: {points: 0, triangles: 4, unknown: -1}
    json: {number: true}

structs:
  Vec2: {fields: {x: float, y: {type: float, default: 1}}}
  Box:
    doc: Two corners.
    fields:
      corners: array<Vec2, 2>
      mode: {type: Mode, default: triangles, doc: How it is drawn., json: {key: how}}
      class: {type: uint8, compare: false, json: {skip: true}}

types:
  Entity:
    abstract: true
    json: {tag_key: type}
    fields:
      name: {type: string, example: hero}
      extras: {type: map<string, Ref>, json: {rest: true}}
    methods:
      weight: {returns: double, abstract: true}
  Marker:
