structs:
  Vec2: {fields: {x: float, y: {type: float, default: 3}}}
types:
  Part: {fields: {label: string}}
