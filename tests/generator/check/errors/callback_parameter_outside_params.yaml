callbacks:
  OnHit: {damage: int}
