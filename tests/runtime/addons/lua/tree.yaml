# A tree that keeps its own links back, and that a history can record.
tracked: true

structs:
  Point: {fields: {x: int, y: int}}

types:
  Limb:
    fields:
      size: int
      at: {type: Point, default: {x: 0, y: 0}}
      label: {type: string, default: ""}
      marks: map<int, int>
      path: list<Point>
      twigs: list<Limb>
      stem: {type: weak<Limb>, inverse: twigs}
      named: map<string, Limb>
      namer: {type: weak<Limb>, inverse: named}
      tip: optional<Limb>
      base: {type: weak<Limb>, inverse: tip}

  Grove: {fields: {limbs: list<Limb>}}
