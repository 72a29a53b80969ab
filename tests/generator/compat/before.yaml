# What test_edits.py edits.
imports: [parts.yaml]
upcasts: implicit

enums:
  State: {values: [draft, review, published], json: {number: true}}
  Mood: {values: {calm: {aliases: [quiet]}, angry: {}, other: {}}, json: {fallback: other}}
  Side: {flags: true, values: [left, right]}
  Size: [small, large]
  Unstored: [one, two]

structs:
  Pair: {fields: {first: int16, second: int16}, json: {array: true}}

externs:
  File: {c: FILE *, include: <stdio.h>}

interfaces:
  Solid: {methods: {radius: {returns: float}}}

callbacks:
  OnHit: {params: {damage: int, armour: int, by: Account}}

types:
  Row: list<int8>
  Id: {one_of: {tiny: int8, wide: int64, text: string}}
  Plain: {fields: {size: int, ratio: int8}}
  Fancy: {fields: {size: int, colour: optional<string>}}
  Either: {one_of: {plain: Plain, fancy: Fancy}}
  Sink: {one_of: {any: Solid, file: File, none: }}
  Account:
    fields:
      user: string
      email: string
      nick: {type: optional<string>, json: {aliases: [alias]}}
      credit: {type: int, default: 1}
      debit: {type: int, default: 2}
      rate: {type: float, default: .nan}
      state: {type: State, default: draft}
      mood: {type: Mood, default: calm}
      sides: {type: Side, default: [right]}
      size: Size
      at: {type: Vec2, default: {x: 1, y: 2}}
      pair: optional<Pair>
      id: optional<Id>
      grid: array<int8, 2>
      tags: set<string>
      scores: map<int8, int8>
      coins: list<Coin>
      shapes: list<Shape>
      boss: weak<Account>
      extra: optional<Ref>
      log: optional<File>
      hit: signal<OnHit>
      cache: {type: int, default: 0, json: {skip: true}}
    methods:
      pay: {params: {to: optional<Account>, sum: int, fee: int}, returns: Account}
    hooks: [init]
  Thing: {abstract: true, json: {tag_key: type}, fields: {speed: {type: int, default: 5}}}
  Shape: {extends: Thing, abstract: true, methods: {draw: }}
  Coin: {extends: Shape, implements: [Solid], overrides: [draw], json: {tag: coin}}
  Odd: {extends: Thing, json: {fallback: true}, fields: {rest: {type: "map<string, Ref>", json: {rest: true}}}}
  Animal: {}
  Cat: {extends: Animal}
