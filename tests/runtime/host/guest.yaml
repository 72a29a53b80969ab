types:
  Coin:
    fields:
      number: {type: int, default: 0}
      next: optional<Coin>
  Bare: {fields: {}}
