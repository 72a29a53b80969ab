structs:
  Vec2:
    fields:
      x: {type: int, json: {aliases: [at]}}
      y: {type: int, json: {aliases: [at]}}
