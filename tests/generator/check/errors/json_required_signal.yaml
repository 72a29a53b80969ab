callbacks:
  OnHit: {}
types:
  Item:
    fields:
      hit: {type: signal<OnHit>, json: {required: true}}
