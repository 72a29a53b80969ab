types:
  Gift:
    immutable: true
    fields:
      inside: {type: int, readonly: false}
