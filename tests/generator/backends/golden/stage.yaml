doc: One of each thing that a schema can declare.
prefix: St

enums:
  Blend: [normal, pre-multiplied]

structs:
  Vec2: {doc: A point., fields: {x: float, y: {type: float, default: 1}}}

externs:
  Buffer: {c: void *, include: <stdlib.h>, free: free}

types:
  Node:
    doc: One element of a scene.
    abstract: true
    fields:
      name: {type: string, doc: Unique among its siblings.}
      position: {type: Vec2, default: {x: 2}}
      children: list<Node>
      parent: {type: weak<Node>, clone: detach, readonly: true}
      tags: map<string, int32>
    methods:
      update: {doc: Advances by `dt` seconds., params: {dt: float}}
  Sprite:
    extends: Node
    fields:
      image: {type: RefData, clone: share}
      blend: {type: optional<Blend>, default: pre-multiplied}
      tint: {type: "array<uint8, 3>", default: [255, 255, 255]}
      layers: {type: set<int>, compare: false}
      pixels: {type: optional<Buffer>, clone: reset}
    overrides: [update]
    hooks: [init, clone, destroy]
  Font: {immutable: true, fields: {size: int}}
  Page:
    fields:
      fonts: {type: set<Font>, clone: link}
      pages: list<Page>
      book: {type: weak<Page>, inverse: pages}
