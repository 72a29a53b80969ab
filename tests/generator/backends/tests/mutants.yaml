doc: A little of everything that the templates lay out, for faults to show in.

types:
  Leaf: string
  Key: {clonable: false}
  Base:
    abstract: true
    fields:
      inherited: int64
  Tree:
    extends: Base
    fields:
      name: string
      height: optional<float>
      ages: array<int16, 3>
      leaves: list<Leaf>
      by_name: map<string, Leaf>
      branch: optional<Tree>
      key: Key
      soil: {type: Leaf, clone: share}
      parent: {type: weak<Tree>, clone: detach}
      visits: {type: int, default: 3, clone: reset}
      guess: {type: optional<int>, clone: reset}
