doc: What the checks are tried on.

types:
  Note:
    fields:
      next: optional<Note>
      parent: weak<Note>
      replies: list<Note>
      by_name: map<string, Note>
      by_number: map<int32, Ref>
      related: set<Note>
  Reminder: {extends: Note}
  Draft:
    hooks: [init, clone, destroy]
    fields:
      accepted: bool
      note: optional<Note>
