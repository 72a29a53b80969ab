doc: Every kind of field, and every key.
imports: [base-parts.yaml]
json: {case: camel, omit_empty: true}

externs:
  Texture: {doc: Owned., c: struct texture *, include: texture.h, copy: texture_copy, free: texture_free}
  Socket: {c: struct texture *, include: texture.h, free: texture_free}
  File: {c: FILE *, include: <stdio.h>}

types:
  Count: int64
  Row: list<int>
  Maybe: optional<double>
  Title: {wraps: {type: string, default: untitled, readonly: true}}
  HTTPDevice: {clonable: false, hooks: [destroy]}

  Numbers:
    fields:
      on: {type: bool, default: yes}
      i8: {type: int8, default: -128}
      i16: &zero {type: int16, default: 0}
      i32: {<<: *zero, type: int32}
      i64: {type: int64, default: -9_223_372_036_854_775_808}
      u8: {type: uint8, default: 0xFF}
      u16: {type: uint16, default: 0o755}
      u32: {type: uint32, default: 0b101}
      u64: {type: uint64, default: 9223372036854775807}
      floats: {type: list<float>, default: [0.1, 1e3]}
      doubles: list<double>

  Node:
    doc: One element of a scene.
    extends: Entity
    fields:
      z_order: {type: optional<int16>, default: -1, json: {null: true}}
      position: {type: base-parts.Vec2, default: {x: 0}}
      bounds: optional<Box>
      blend: {type: Blend, default: add}
      scale: {type: "array<double, 2>", default: [1, 1e3]}
      note: optional<string>
      children: {type: list<Node>, json: {omit_empty: false}}
      parent: {type: weak<Node>, clone: detach, readonly: true}
      leader: weak<Node>
      watched: list<weak<Node>>
      slots: list<optional<Count>>
      words: {type: list<string>, readonly: true}
      scores: {type: map<string, int32>, doc: By name.}
      rows: map<int64, Row>
      labels: map<Blend, string>
      tags: set<string>
      modes: set<Mode>
      markers: set<Marker>
      title: {type: optional<Title>, clone: share}
      maybe: optional<Maybe>
      anything: optional<Ref>
      visits: {type: int, default: 0, clone: reset, compare: false, json: {skip: true}}
    overrides: [weight]
    methods:
      find: {doc: A child., params: {name: string, default: optional<Node>}, returns: optional<Node>}
      paint: {params: {blend: Blend, at: Vec2, data: bytes, log: File}, returns: optional<string>}

  Sprite:
    extends: Node
    json: {tag: sprite}
    fields:
      pixels: {type: bytes, json: {key: data}}
      label: RefString
      mask: optional<bytes>
      texture: optional<Texture>
      socket: {type: optional<Socket>, clone: reset, compare: false}
      log: optional<File>
      device: optional<HTTPDevice>
    overrides: [weight]
    hooks: [init, clone, destroy]

  Canvas:
    fields: {texture: Texture, log: File}
