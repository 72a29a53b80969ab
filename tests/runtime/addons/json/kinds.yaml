doc: Every kind of field and every JSON setting.

enums:
  Blend: [normal, pre-multiplied, 'say "é"']
  Mode: {values: {points: 0, triangles: 4, none: -1}, json: {number: true}}

structs:
  Vec: {fields: {x: float, y: {type: float, default: 7}}}
  Box:
    fields:
      corner: {type: Vec, json: {key: top-left}}
      sides: array<int16, 2>
      cache: {type: int, default: 3, json: {skip: true}}
  Wide: {fields: {cells: "array<int64, 5>"}}

externs:
  Handle: {c: int}
  Text: {c: "char *", include: hooks.h, copy: text_copy, free: text_free}

types:
  Flag: bool
  I8: int8
  I16: int16
  I32: int32
  I64: int64
  U8: uint8
  U16: uint16
  U32: uint32
  U64: uint64
  F32: float
  F64: double
  Str: string
  Blob: bytes
  OneBlend: Blend
  OneMode: Mode
  OneBox: Box
  Any: Ref
  MaybeInt: optional<int>
  Onion: optional<Onion>
  Watcher: weak<Node>
  Triple: array<uint8, 3>
  Ints: list<int>
  Grid: list<Ints>
  Nest: list<Nest>
  Strings: list<string>
  Floats: list<float>
  Doubles: list<double>
  Vecs: list<Vec>
  Holes: list<optional<I32>>
  Words: set<string>
  Blends: set<Blend>
  Bag: set<I32>
  Names: map<string, string>
  ById: map<int8, Wide>
  ByBig: map<uint64, bool>
  ByBlend: map<Blend, optional<Str>>
  ByMode: map<Mode, Vec>

  Empty: {}
  Settings:
    fields:
      name: string
      volume: {type: int, default: 5}
      title: {type: string, default: a title too long to be stored inline}
      origin: {type: Vec, default: {x: 1, y: 2}}
      steps: {type: list<int>, default: [1, 2]}
      tags: {type: set<string>, json: {omit_empty: true}}
      limit: {type: optional<int>, default: 9}
      note: optional<string>
      icon: optional<bytes>
      next: optional<Settings>
      extra: optional<Ref>
  Keys:
    fields:
      renamed: {type: optional<int>, json: {key: "a \"b\""}}
      nulled: {type: optional<Str>, json: {null: true}}
      scratch: {type: int, default: 4, json: {skip: true}}
      owner: weak<Keys>
      watchers: list<weak<Keys>>
      handle: Handle
      text: optional<Text>
  NeedsText: {fields: {text: Text}}

  Shape:
    abstract: true
    json: {tag_key: type}
    fields:
      id: optional<int>
      rest: {type: "map<string, Ref>", json: {rest: true}}
  Circle: {extends: Shape, json: {tag: circle}, fields: {radius: double}}
  Ring: {extends: Circle, fields: {hole: double}}
  Group: {extends: Shape, json: {tag: group}, fields: {shapes: list<Shape>}}

  Animal: {abstract: true}
  Dog: {extends: Animal}
  Puppy: {extends: Dog, json: {tag_key: kind}}
  Kennel: {fields: {dog: Dog}}

  Node:
    hooks: [init, clone, destroy]
    fields:
      name: string
      children: list<Node>
      parent: {type: weak<Node>, json: {skip: true}}  # the init hook sets it
