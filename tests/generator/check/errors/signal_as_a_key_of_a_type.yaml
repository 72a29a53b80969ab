callbacks:
  OnHit: {params: {damage: int}}
types:
  Node:
    signals: {hit: OnHit}
