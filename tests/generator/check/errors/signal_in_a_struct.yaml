callbacks:
  OnHit: {params: {damage: int}}
structs:
  Events:
    fields:
      hit: signal<OnHit>
