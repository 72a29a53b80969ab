doc: Subclasses that their base's module does not know, and the settings of a whole file.
imports: [kinds.yaml]
json: {case: camel, omit_empty: true}

types:
  Star:
    extends: Shape
    json: {tag: star}
    fields:
      point_count: int
      ray_lengths: list<float>
      inner_radius: {type: optional<double>, json: {key: inner_radius}}
  Comet: {extends: Shape, json: {tag: taken}}
