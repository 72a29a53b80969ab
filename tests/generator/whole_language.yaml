# Every key of the language, at least once.
doc: A scene graph.
prefix: Sc
module: whole
upcasts: implicit
imports: []
json: {case: camel, omit_empty: true}

enums:
  Blend: [normal, add, pre-multiplied]
  Mode:
    doc: How vertices are joined.
    values: {points: 0, triangles: 4, unknown: -1}
    json: {number: true, fallback: unknown}
  Side:
    flags: true
    values: {left: {}, right: {number: 4, text: "->", aliases: [east], doc: The other side.}}

structs:
  Box:
    doc: Two corners.
    fields:
      corners: array<Vec2, 2>
      mode: {type: Mode, default: triangles, doc: How it is drawn., meta: {widget: menu}, json: {key: how, aliases: [way]}}
      cache: {type: uint8, compare: false, json: {skip: true}}
  Vec2: {fields: {x: float, y: {type: float, default: 1}}, json: {array: true}}

externs:
  Text: {doc: A C string., c: char*, include: whole_language_externs.h, copy: text_copy, free: text_free}
  File: {c: FILE *, include: <stdio.h>}

interfaces:
  Solid:
    doc: It takes up room.
    methods:
      radius: {doc: How far it reaches., params: {scale: float}, returns: float, const: true}

callbacks:
  OnHit: {doc: Told of a blow., params: {damage: int, by: optional<Node>}}
  Filter: {params: {node: Node}, returns: bool}

types:
  Id:
    one_of:
      number: {type: int64, doc: From a counter., example: 7, compare: true, meta: {min: 0}}
      text: string
      title: {type: Title, clone: share}
      none: {doc: Not given.}
  Count: int64
  Path: list<Vec2>
  Title: {wraps: {type: string, default: untitled, readonly: true}}
  Price: {immutable: true, fields: {cents: int64}}
  Shelf:
    fields:
      stock: map<Price, int>
      shelves: list<Shelf>
      above: {type: weak<Shelf>, inverse: shelves}
      sign: {type: optional<Title>, clone: link}
  Sprite:
    extends: Node
    implements: [Solid]
    defaults: {sides: [right]}
    fields:
      file: {type: string, example: hero.png}
      blend: {type: Blend, default: add}
      caption: optional<Text>
      log: {type: optional<File>, clone: reset}
      pixels: bytes
    overrides: [update]
    hooks: [init, load, clone, destroy]
    json: {tag: sprite, aliases: [image], default: true}
  Node:
    doc: One element of a scene.
    abstract: true
    fields:
      name: string
      z_order: {type: optional<int16>, default: -1, json: {null: true}}
      bounds: {type: Box, default: {corners: [{x: 0}, {x: 1, y: 2}]}}
      scale: {type: "array<double, 2>", default: [1, 1e3]}
      children: {type: list<Node>, json: {omit_empty: false, required: true, aliases: [kids]}}
      parent: {type: weak<Node>, clone: detach, readonly: true}
      tags: {type: map<string, int32>, compare: false, doc: Scores by name.}
      modes: set<Mode>
      sides: {type: Side, default: [], meta: {group: layout}}
      hit: signal<OnHit>
      filter: optional<Filter>
      title: {type: optional<Title>, clone: share}
      label: optional<RefString>
      extras: {type: map<string, Ref>, json: {rest: true}}
    methods:
      update: {doc: Advance it., params: {dt: float}, abstract: true}
      find: {params: {name: string, blend: Blend}, returns: optional<Node>, const: true}
    json: {tag_key: type}
  Device: {clonable: false, hooks: [destroy]}
