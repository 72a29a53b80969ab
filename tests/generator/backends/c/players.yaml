imports: [roles.yaml]

types:
  Rock:
    extends: Thing
    implements: [Solid, Named, Round]
    defaults: {size: 5, motto: a text that is much too long to be stored inside its object, marks: []}
  Boulder: {extends: Rock, implements: [Marked, Solid], overrides: [radius, name], defaults: {size: 9}}
  Pebble: {extends: Boulder, defaults: {marks: [7]}}
  Ball:
    abstract: true
    implements: [Round]
    methods: {radius: {returns: float, const: true, abstract: true}}
  Marble: {extends: Ball, overrides: [radius]}
  Nickname: {wraps: string, implements: [Named]}
  Handle: {one_of: {text: string, none: }, implements: [Named]}
  Anchor: {clonable: false, implements: [Marked]}
  Arena:
    fields:
      champion: Named
      solids: list<Solid>
      favourite: weak<Solid>
      marked: set<Marked>
      spare: map<string, optional<Round>>
