doc: Plain values for the scene.

structs:
  Vec2:
    doc: A point in the plane.
    fields: {x: float, y: float}
