types:
  Item:
    fields:
      seen: {type: list<weak<Item>>, json: {required: true}}
