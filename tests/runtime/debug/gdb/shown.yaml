# Every kind of field.
enums:
  Blend: {values: {normal: 0, pre-multiplied: 4, unknown: -1}}
  Side: {flags: true, values: [left, right, top]}

structs:
  Vec2: {fields: {x: float, y: float}}
  Box: {fields: {corners: "array<Vec2, 2>", blend: Blend}}

externs:
  Note: {c: "const char *"}
  Quotient: {c: div_t, include: <stdlib.h>}

interfaces:
  Marked:

callbacks:
  OnHit:

types:
  Node:
    fields:
      name: string
      next: optional<Node>
      parent: weak<Node>
      children: list<Node>
  Sprite:
    extends: Node
    fields:
      frame: int32
  Empty: {}
  Numbers:
    fields:
      flag: {type: bool, default: true}
      i8: {type: int8, default: -128}
      i16: {type: int16, default: -32768}
      i32: {type: int32, default: -2147483648}
      i64: {type: int64, default: -9223372036854775808}
      u8: {type: uint8, default: 255}
      u16: {type: uint16, default: 65535}
      u32: {type: uint32, default: 4294967295}
      u64: {type: uint64, default: 18446744073709551615}
      single: {type: float, default: 0.5}
      real: {type: double, default: -.inf}
  Values:
    fields:
      blend: {type: Blend, default: unknown}
      stray: {type: Blend, default: normal}
      box: {type: Box, default: {corners: [{x: 1, y: 2}, {x: 3, y: 4}], blend: pre-multiplied}}
      absent: optional<int32>
      present: optional<int32>
  Texts:
    fields:
      empty: {type: string, default: ""}
      longest_inline: {type: string, default: twenty-two characters.}
      on_the_heap: {type: string, default: "a \"long\" text\nof two lines"}
      with_nul: optional<string>
      absent: optional<string>
      data: bytes
  Containers:
    fields:
      grid: {type: "array<int8, 3>", default: [1, -2, 3]}
      words: {type: list<string>, default: [one, two]}
      points: {type: list<Vec2>, default: [{x: 1, y: 2}]}
      scores: map<string, int32>
      names: map<uint8, string>
      blends: set<Blend>
      members: set<Empty>
      watched: list<weak<Empty>>
      nothing: map<string, Node>
  Numbering: list<int32>
  Squares: map<int32, int64>
  Foreign:
    fields:
      note: Note
      quotient: Quotient
  Id:
    implements: [Marked]
    one_of: {number: int64, text: string, none: , note: Note, empty: Empty}
  Small: {one_of: {a: , b: , c: , d: , e: , f: , g: , h: , i: , j: bool}}
  Events:
    fields:
      sides: {type: list<Side>, default: [[left, top], []]}
      ids: list<Marked>
      hit: signal<OnHit>
  Coin: {immutable: true, fields: {cents: int}}
  Purse:
    fields:
      coins: map<Coin, int>
      inner: optional<Purse>
      outer: {type: weak<Purse>, inverse: inner}
