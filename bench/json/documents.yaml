doc: What the JSON benchmark reads and writes. A document has one of the three lists.
json: {omit_empty: true}

enums:
  Role: [player, enemy, pickup, trigger, scenery]

structs:
  Point: {fields: {x: double, y: double}}

types:
  Document:
    fields:
      entities: list<Entity>
      outlines: list<Outline>
      posts: list<Post>
  Entity:
    fields:
      id: int64
      name: string
      role: Role
      visible: bool
      position: Point
      health: optional<int32>
      tags: list<string>
      tiles: list<int32>
  Outline:
    fields:
      coordinates: list<double>
  Post:
    fields:
      author: string
      body: string

  # The saved scene of scene.h.
  Node:
    fields:
      name: string
      x: float
      y: float
      children: list<Node>
      parent: weak<Node>
      target: weak<Node>
