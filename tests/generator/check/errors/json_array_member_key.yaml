structs:
  Vec2:
    json: {array: true}
    fields:
      x: {type: int, json: {key: left}}
