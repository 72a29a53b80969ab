callbacks:
  OnHit: {returns: void}
