callbacks:
  OnHit: {const: true}
