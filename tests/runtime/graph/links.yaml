types:
  Chain: {fields: {next: optional<Chain>}}
  Twin:
    doc: Every link has two holders and a weak reference, so a walk has to remember them all.
    fields: {left: optional<Twin>, right: optional<Twin>, back: weak<Twin>}
  Hooked:
    doc: Its hooks own `hidden`, which the runtime cannot see.
    fields: {next: optional<Hooked>, hidden: optional<Hidden>}
    hooks: [clone, destroy]

externs:
  Hidden: {c: "struct Hooked *"}
