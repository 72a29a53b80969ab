structs:
  Vec2: {fields: {x: float, y: float}}
types:
  Node:
    fields:
      at: {type: Vec2, default: [0, 0]}
