types:
  Gift:
    immutable: true
    fields:
      inside: weak<Gift>
