imports: [items.yaml]

types:
  Title: {wraps: {type: string, default: untitled}}
  Tint: Rgb
  MaybeCount: optional<int>
  Watcher: weak<Row>
  Triangle: array<float, 3>
  Row: list<int>
  Grid: list<Row>
  Index: map<string, Row>
  Levels: set<Level>
  Frozen: {wraps: {type: list<int>, readonly: true}}
  Guarded:
    fields:
      size: {type: int, readonly: true}
      name: {type: string, readonly: true, default: none}
      limit: {type: optional<int>, readonly: true}
      row: {type: optional<Row>, readonly: true}
      parent: {type: weak<Guarded>, readonly: true}
      pair: {type: "array<int, 2>", readonly: true}
      order: {type: list<int>, readonly: true, default: [2, 1]}
      ages: {type: "map<int, int>", readonly: true}
      ids: {type: set<int>, readonly: true}
  Loose:
    fields:
      key: int
      number: {type: double, compare: false}
      text: {type: string, compare: false}
      data: {type: optional<bytes>, compare: false}
      tint: {type: optional<Rgb>, compare: false}
      pair: {type: "array<int, 2>", compare: false}
      order: {type: list<string>, compare: false}
      ages: {type: "map<int, int>", compare: false}
      ids: {type: set<int>, compare: false}
