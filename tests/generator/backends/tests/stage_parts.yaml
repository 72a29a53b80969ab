doc: What stage.yaml imports.
module: stage_basics

enums:
  Side: {flags: true, values: {left: 1, right: 2, top: {number: 0x80000000, deprecated: use left}}}
  Op: {values: {plus: {text: "+"}, quote: {text: "\"é\""}, old: {deprecated: ""}}}

structs:
  Spot: {fields: {x: float, sides: Side}}

interfaces:
  Solid: {methods: {radius: {returns: float, const: true}}}

callbacks:
  OnHit: {params: {damage: int, at: Spot, by: optional<Solid>, words: string}}
  Choose: {returns: optional<Ref>, deprecated: use OnHit}

types:
  Node:
    fields:
      speed: {type: float, default: 1, clone: reset}
      route: {type: list<int>, default: [1], clone: reset}
      level: {type: int, default: 0, readonly: true}
      children: list<Node>
      hit: signal<OnHit>
      on_death: optional<OnHit>
  Rock: {extends: Node, implements: [Solid], defaults: {speed: 0, route: []}}
  Id: {one_of: {number: int64, text: string, none: }}
