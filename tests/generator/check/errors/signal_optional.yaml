callbacks:
  OnHit: {params: {damage: int}}
types:
  Node:
    fields:
      hit: optional<signal<OnHit>>
