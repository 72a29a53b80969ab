doc: Types for the binding's tests.
imports: [../runtime/addons/reflect/things.yaml, ../support/conversions.yaml]

callbacks:
  Namer: {params: {where: Vec2, thing: optional<Thing>}, returns: string}
  OnDeath: {params: {keeper: Keeper}}

types:
  Keeper:
    doc: Keeps animals.
    fields:
      age: {type: int, default: 30, doc: In years.}
      namer: optional<Namer>
      died: signal<OnDeath>
      friend: optional<Keeper>
      weights: list<float>
    methods:
      ask: {returns: string, doc: Calls the namer.}
      living: {returns: int}
    hooks: [init, clone, destroy]
