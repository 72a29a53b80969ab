callbacks:
  OnHit: {params: {damage: int}}
types:
  Node:
    fields:
      hit: {type: signal<OnHit>, clone: detach}
