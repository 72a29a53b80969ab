imports: [probe.yaml]

types:
  Base:
    abstract: true
    fields:
      name: string
      size: {type: int, default: 7}
      parts: list<Ref>
      parent: {type: weak<Base>, clone: detach}
      library: {type: optional<Base>, clone: share}
    hooks: [init, clone, destroy]
  Middle: {extends: Base}
  Top: {extends: Middle, fields: {title: string}, hooks: [init, clone, destroy]}
  Uninitialised: {extends: Top, hooks: [clone, destroy]}
  Bare: {fields: {name: string}}
  Checked: {extends: Bare, hooks: [init]}
  Port: {wraps: string, clonable: false, hooks: [destroy]}
