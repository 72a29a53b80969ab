# Something of every kind, for scripts to use.
imports: [parts.yaml]

enums:
  Side: {flags: true, values: [left, right, top]}
  Op:
    values:
      plus: {text: "+"}
      minus: {text: "-", number: -4, aliases: [less]}

structs:
  Vec2: {fields: {x: float, y: float}}
  Box:
    fields:
      low: Vec2
      high: {type: Vec2, default: {x: 1, y: 1}}
      op: {type: Op, default: minus}
  Huge: {fields: {cells: "array<double, 40>", ends: "array<Vec2, 2>"}}

externs:
  Handle: {c: void *}

callbacks:
  OnHit: {params: {damage: int}}
  OnMeet: {params: {other: Node, note: string, where: Vec2}}
  Namer: {params: {node: optional<Node>}, returns: string}
  Maker: {returns: Node}
  Filter: {params: {first: string, data: bytes, last: optional<string>}, returns: bytes}
  Opener: {params: {handle: Handle}}
  Finder: {returns: Handle}
  Placer: {params: {side: Side}, returns: Vec2}

types:
  Id: {one_of: {number: int64, text: string, place: Vec2, node: Node, none: }}
  Path: list<Vec2>
  Crowd: set<Node>
  Roster: map<string, Node>
  Score: int32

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

  Node:
    fields:
      name: string
      position: {type: Vec2, default: {x: 0, y: 0}}
      box: optional<Box>
      anchor: {type: Vec2, default: {x: 0, y: 0}, readonly: true}
      serial: {type: int, default: 7, readonly: true}
      op: {type: Op, default: plus}
      sides: optional<Side>
      lifetime: {type: optional<float>, default: 3}
      note: optional<string>
      data: optional<bytes>
      handle: optional<Handle>
      next: optional<Node>
      parent: weak<Node>
      any: optional<Ref>
      gear: optional<Gear>
      solid: optional<Solid>
      id: optional<Id>
      children: list<Node>
      seen: list<weak<Node>>
      points: list<Vec2>
      words: list<string>
      numbers: list<int>
      history: {type: list<int>, default: [1, 2], readonly: true}
      corners: array<Vec2, 2>
      scores: map<string, int32>
      places: map<int, Vec2>
      by_op: map<Op, Node>
      tags: set<string>
      friends: set<Node>
      hit: signal<OnHit>
      met: signal<OnMeet>
      on_death: optional<OnHit>
      on_copy: optional<OnHit>
      namer: optional<Namer>
      maker: optional<Maker>
      placer: optional<Placer>
      handlers: list<OnHit>
    methods:
      grow: {params: {by: int}, returns: int}
      greet: {params: {word: string, op: Op}, returns: string}
      moved: {params: {by: Vec2}, returns: Vec2, const: true}
      spawn: {params: {name: string}, returns: Node}
      pick: {params: {other: optional<Node>}, returns: optional<Node>}
      echo: {params: {data: bytes}, returns: bytes}
      strike: {params: {with: OnHit, damage: int}}
      consult: {returns: string}
      label: {params: {text: optional<string>}, returns: optional<string>}
    hooks: [init, clone, destroy]

  Rock:
    extends: Node
    implements: [Solid]
    fields:
      weight: double
    overrides: [grow]

  Pair:
    fields: {left: Node, gear: Gear, action: OnHit}

  Sheet:
    fields: {huge: Huge, more: list<Huge>}

  Money: {immutable: true, fields: {cents: int64, place: {type: Vec2, default: {x: 0, y: 0}}}}
  Till: {fields: {notes: "map<Money, int>", spots: "map<Money, Vec2>", seen: set<Money>}}

  Shape: {abstract: true}
  Lock: {clonable: false}
