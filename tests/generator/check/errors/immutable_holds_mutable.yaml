types:
  Gift:
    immutable: true
    fields:
      inside: list<Purse>
  Purse: {fields: {coins: int}}
