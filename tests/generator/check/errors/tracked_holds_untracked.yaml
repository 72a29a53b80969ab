tracked: true
imports: [parts/untracked_base.yaml]
types:
  Drawing:
    fields:
      shapes: list<Shape>
      nearest: weak<Shape>
      cached: {type: optional<Shape>, json: {skip: true}}
