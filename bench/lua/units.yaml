types:
  Unit:
    fields:
      speed: {type: float, default: 1}
      level: {type: int, default: 1}
      leader: optional<Unit>
    methods:
      boosted: {params: {by: int}, returns: int}
