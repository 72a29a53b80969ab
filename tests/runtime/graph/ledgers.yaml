doc: Immutable values as keys, and references that a clone links.

types:
  Sum: {immutable: true, fields: {cents: int64, currency: string}}
  Tip: {extends: Sum}
  Term: {abstract: true}
  Wad:
    extends: Term
    immutable: true
    fields:
      depth: int
      sums: list<Sum>
      wads: set<Wad>
  Stamp:
    immutable: true
    fields:
      text: string
      uses: {type: int, default: 7, clone: reset}
      serial: {type: int, default: 0, compare: false}
    hooks: [init, clone]
  Till:
    fields:
      notes: map<Sum, int>
      seen: set<Sum>
      payers: map<Wad, Payer>
      stamps: list<Stamp>
      rates: {type: "map<Sum, int>", clone: link}
  Payer:
    fields:
      till: {type: weak<Till>, inverse: payers}

  Asset: {fields: {path: string, user: optional<Prop>}}
  Prop:
    fields:
      asset: {type: Asset, clone: link}
      spares: {type: list<optional<Asset>>, clone: link}
      marked: {type: set<Asset>, clone: link}
      named: {type: "map<string, Asset>", clone: link}
      choice: optional<Pick>
  Pick: {one_of: {asset: {type: Asset, clone: link}, none: }}
  Stage:
    fields:
      props: list<Prop>
      assets: list<Asset>
      title: {type: string, default: untitled}
      visits: {type: int, default: 0, clone: reset}
      outer: {type: weak<Stage>, clone: detach}
      next: weak<Stage>
