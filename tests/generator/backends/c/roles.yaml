doc: Interfaces, and a base class whose methods can serve them. players.yaml implements them.
prefix: Role

interfaces:
  Solid:
    methods:
      radius: {returns: float, const: true}
      collide: {params: {other: Solid, force: int}, returns: optional<Solid>}
  Named: {methods: {name: {returns: string, const: true}}}
  Round: {methods: {radius: {returns: float, const: true}}}
  Marked:

types:
  Thing:
    fields:
      size: {type: float, default: 1}
      motto: {type: string, default: thing, clone: reset}
      marks: {type: list<int>, default: [1, 2]}
    methods:
      name: {returns: string, const: true}
