doc: The types that the everyday tasks compare, walk, change and call.

structs:
  Vec2: {fields: {x: float, y: float}}

interfaces:
  Solid:
    methods:
      weight: {returns: int, const: true}

callbacks:
  OnHit: {params: {damage: int}}

types:
  Node:
    fields: {name: string, x: float, y: float, children: list<Node>}
  Branch:
    fields: {name: string, x: float, y: float, children: list<Branch>, parent: weak<Branch>}
  Twig:
    fields:
      name: string
      x: float
      y: float
      children: list<Twig>
      parent: {type: weak<Twig>, inverse: children}
  Record:
    fields:
      id: int64
      rank: int32
      weight: double
      active: bool
      name: string
      position: Vec2
      scores: list<int32>
  Holder:
    fields: {held: optional<Node>, watched: weak<Node>, hit: signal<OnHit>}
  Table: map<int64, int64>
  Rock: {implements: [Solid], fields: {grams: int}}
  Wall: {implements: [Solid], fields: {bricks: int}}
  Value: {abstract: true}
  Pair: {extends: Value}
  Symbol: {extends: Value}
  Number: {extends: Value}
  Fraction: {extends: Number}
