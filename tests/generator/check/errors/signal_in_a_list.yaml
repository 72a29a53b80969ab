callbacks:
  OnHit: {params: {damage: int}}
types:
  Node:
    fields:
      hits: list<signal<OnHit>>
