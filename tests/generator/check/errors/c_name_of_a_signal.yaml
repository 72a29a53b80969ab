callbacks:
  OnHit: {params: {damage: int}}
types:
  Node:
    fields: {hit: signal<OnHit>}
    methods: {hit_emit: }
