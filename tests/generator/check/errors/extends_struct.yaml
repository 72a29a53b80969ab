structs:
  Vec2: {fields: {x: float, y: float}}
types:
  Vec3: {extends: Vec2}
