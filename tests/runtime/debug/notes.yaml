doc: What the checks are tried on.

structs:
  Extent: {fields: {left: double, top: double, right: double, bottom: double}}

types:
  Note:
    fields:
      next: optional<Note>
      parent: weak<Note>
      replies: list<Note>
      by_name: map<string, Note>
      by_number: map<int32, Ref>
      related: set<Note>
      stars: {type: int, default: 0}
    methods:
      touch: {}
      measure: {returns: Extent}
  Reminder: {extends: Note}
  Draft:
    hooks: [init, clone, destroy]
    fields:
      accepted: bool
      note: optional<Note>
  Motto: {immutable: true, fields: {text: string}}
