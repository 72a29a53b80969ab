doc: Every kind of field that a history records, and some that it does not.
tracked: true

enums:
  Blend: {values: {normal: 0, add: {number: 1, aliases: [plus]}, multiply: 2}}
  Layers: {flags: true, values: [back, middle, front]}
  Level: {values: {low: -1, high: 7}, json: {number: true}}

structs:
  Point: {fields: {x: float, y: float}, json: {array: true}}
  Paint: {fields: {is_on: bool, width: double, dashes: "array<uint8, 3>", blend: Blend}}

callbacks:
  OnChange: {}

types:
  Ink: {immutable: true, fields: {name: string, base: optional<Ink>}}
  Palette: {immutable: true, fields: {inks: set<Ink>}}
  Words: list<string>
  Note:
    one_of:
      none:
      number: int64
      text: string
      paint: Paint
      shape: Shape
      words: Words
  Shape:
    json: {aliases: [Figure]}
    fields:
      name: string
      x: {type: float, default: 0, json: {aliases: [left]}}
      serial: {type: uint64, default: 7}
      is_visible: {type: bool, default: true}
      at: {type: Point, default: {x: 1, y: 2}}
      paint: optional<Paint>
      blend: {type: Blend, default: add}
      layers: {type: Layers, default: [back]}
      level: optional<Level>
      label: optional<string>
      data: optional<bytes>
      corners: array<int16, 20>
      children: list<Shape>
      parent: {type: weak<Shape>, inverse: children}
      target: weak<Shape>
      next: optional<Shape>
      ink: optional<Ink>
      note: optional<Note>
      extra: optional<Ref>
      cache: {type: int, default: 0, json: {skip: true}}
      changed: signal<OnChange>
  Group:
    extends: Shape
    hooks: [load, clone, destroy]
    fields:
      numbers: {type: list<int>, default: [1, 2]}
      paints: list<Paint>
      words: list<string>
      selection: list<Shape>
      watched: list<weak<Shape>>
      tags: set<string>
      members: set<Shape>
      scores: map<string, int>
      titles: map<int8, string>
      links: map<string, weak<Shape>>
      costs: map<Ink, Shape>
      palette: optional<Palette>
      slots: map<string, Badge>
      badges: set<Pin>
      mask: optional<Mask>
  Badge: {fields: {owner: {type: weak<Group>, inverse: slots}, shape: optional<Shape>}}
  Pin: {fields: {owner: {type: weak<Group>, inverse: badges}}}
  Mask: {extends: Shape, fields: {masked: {type: weak<Group>, inverse: mask}}}
