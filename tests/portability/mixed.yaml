# Every kind of field, for the programs beside this file.
enums:
  Blend: [normal, add]

structs:
  Vec2: {fields: {x: float, y: double}}

types:
  Node:
    fields:
      name: string
      position: {type: Vec2, default: {x: 1, y: 2}}
      blend: {type: Blend, default: add}
      grid: array<int8, 3>
      depth: optional<int64>
      pixels: optional<bytes>
      children: list<Node>
      parent: {type: weak<Node>, clone: detach}
      scores: map<string, uint64>
      blends: set<Blend>
  Sprite:
    extends: Node
    fields:
      frame: uint16
  Camera: # windows.h has macros of these names
    fields: {near: float, far: float, small: bool, interface: int32}
