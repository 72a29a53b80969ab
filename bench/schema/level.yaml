doc: The JSON document that the benchmark reads.

structs:
  Point: {fields: {x: double, y: double}}

types:
  Level:
    fields:
      entities: list<Entity>
  Entity:
    fields:
      id: int64
      name: string
      visible: bool
      position: Point
      tags: list<string>
      tiles: list<int32>
