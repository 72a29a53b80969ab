callbacks:
  OnHit: {params: {damage: int}}
types:
  OnBigHit: {extends: OnHit}
