# Something of every kind, to reach by name.

enums:
  Side: {flags: true, values: [left, right, top]}
  Op:
    values:
      plus: {text: "+"}
      minus: {text: "-", number: -4, aliases: [less]}

structs:
  Vec2: {fields: {x: float, y: {type: float, default: 9}}}
  Grid: {fields: {origin: Vec2, cells: "array<double, 12>"}}

externs:
  Handle: {c: void *}

interfaces:
  Solid:
    methods:
      radius: {returns: float, const: true}

callbacks:
  OnHit: {params: {damage: int}}

types:
  Id: {one_of: {number: int64, text: string, place: Vec2, thing: Thing, none: }}
  Trail: list<Vec2>
  Walls: {fields: {costs: "map<Side, int>", open: set<Side>}}

  Numbers:
    fields:
      on: {type: bool, default: false}
      i8: {type: int8, default: 0}
      i16: {type: int16, default: 0}
      i32: {type: int32, default: 0}
      i64: {type: int64, default: 0}
      u8: {type: uint8, default: 0}
      u16: {type: uint16, default: 0}
      u32: {type: uint32, default: 0}
      u64: {type: uint64, default: 0}
      f32: {type: float, default: 0}
      f64: {type: double, default: 0}

  Thing:
    fields:
      name: string
      position: {type: Vec2, default: {x: 0}, meta: {unit: m/s, max: 99, hint: 'a "b"'}}
      anchor: {type: Vec2, default: {x: 0}, readonly: true}
      grid: optional<Grid>
      op: {type: Op, default: plus}
      sides: optional<Side>
      lifetime: {type: optional<float>, default: 3}
      note: optional<string>
      data: optional<bytes>
      handle: optional<Handle>
      next: optional<Thing>
      parent: weak<Thing>
      any: optional<Ref>
      solid: optional<Solid>
      id: optional<Id>
      fixed: {type: optional<Thing>, readonly: true}
      children: list<Thing>
      seen: list<weak<Thing>>
      points: list<Vec2>
      words: list<string>
      history: {type: list<int>, default: [1, 2], readonly: true}
      corners: array<Vec2, 2>
      scores: map<string, int32>
      places: map<int, Vec2>
      by_op: map<Op, Thing>
      tags: set<string>
      ids: set<int>
      friends: set<Thing>
      hit: signal<OnHit>
    methods:
      grow: {params: {by: int}, returns: int}
      describe:
        params: {word: optional<string>, op: Op, where: Vec2, data: bytes, other: optional<Thing>}
        returns: string
      spread: {params: {grid: Grid}, returns: Grid, const: true}
      spawn: {params: {name: string}, returns: Thing}
      following: {returns: optional<Thing>}
      rename: {params: {name: string}}
    hooks: [init]

  Rock:
    extends: Thing
    implements: [Solid]
    fields: {weight: double}
    overrides: [grow]

  Link:
    fields: {number: {type: int, default: 0}, next: optional<Link>, back: weak<Link>}

  Scenery:
    fields:
      owned: list<Link>
      main: {type: optional<Link>, clone: share}
      others: {type: "map<string, Link>", clone: share}
      things: {type: list<Thing>, clone: share}

  Money: {immutable: true, fields: {cents: int}}
  Till: {fields: {notes: "map<Money, int>", seen: set<Money>, best: {type: weak<Money>}}}
  Purse: {immutable: true, fields: {coins: list<Money>}}
  Vault: {fields: {purses: set<Purse>, things: {type: list<Thing>, clone: link}}}
  Branch:
    fields:
      name: string
      twigs: list<Branch>
      stem: {type: weak<Branch>, inverse: twigs}
      look: {type: optional<Link>, clone: link}
      grafts: map<string, Branch>
      stock: {type: weak<Branch>, inverse: grafts}
    methods:
      lacks: {params: {anything: optional<Ref>}, returns: bool}
    hooks: [init]

  Shape: {abstract: true}
  Window: {fields: {handle: Handle}}
