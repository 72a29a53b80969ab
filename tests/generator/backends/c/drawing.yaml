imports: [geo-shapes.yaml, paints.yaml]
prefix: App

enums:
  Blend: [pre-multiplied]

structs:
  Box: {fields: {corner: Point, cap: {type: Cap, default: round}}}

types:
  Circle:
    extends: Shape
    fields:
      radius: double
      rim: optional<geo-shapes.Colour>
      paint: optional<paints.Colour>
      label: optional<RefString>
      bounds: {type: Box, default: {}}
      caps: map<Cap, Point>
      log: optional<Log>
    overrides: [area]
