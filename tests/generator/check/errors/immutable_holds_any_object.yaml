types:
  Gift:
    immutable: true
    fields:
      inside: optional<Ref>
