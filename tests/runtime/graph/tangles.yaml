types:
  Knot:
    fields:
      one: optional<Knot>
      list: list<Knot>
      set: set<Knot>
      map: map<int, Knot>
      seen: weak<Knot>
      common: {type: optional<Knot>, clone: share}
