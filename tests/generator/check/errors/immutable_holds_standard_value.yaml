types:
  Gift:
    immutable: true
    fields:
      inside: RefString
