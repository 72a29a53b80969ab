callbacks:
  OnHit: {params: {damage: int}}
types:
  Rock: {implements: [OnHit]}
