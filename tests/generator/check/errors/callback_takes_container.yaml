callbacks:
  OnHit: {params: {targets: list<int>}}
