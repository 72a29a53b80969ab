types:
  OnHit: {params: {damage: int}}
