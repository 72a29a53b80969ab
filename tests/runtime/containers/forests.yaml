doc: Each kind of field that an `inverse` can name.

imports: [probe.yaml]

types:
  Bough:
    fields:
      id: int
      twigs: list<Bough>
      trunk: {type: weak<Bough>, inverse: twigs}
      graft: optional<Bough>
      stock: {type: weak<Bough>, inverse: graft}
      buds: set<Bough>
      budded_on: {type: weak<Bough>, inverse: buds}
      shoots: map<string, optional<Bough>>
      shot_from: {type: weak<Bough>, inverse: shoots}
      probe: optional<Probe>
  Felled:
    doc: As it dies, it hands its twigs to its heir.
    extends: Bough
    fields:
      heir: weak<Bough>
    hooks: [clone, destroy]
