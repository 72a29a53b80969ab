doc: Inverses, links and immutable keys, in every shape that they take.
tracked: true

types:
  Price: {immutable: true, fields: {cents: int64, notes: list<string>, before: optional<Price>}}
  Grade: {immutable: true, one_of: {unknown: , priced: Price}}
  Soil: string
  Fruit:
    fields:
      plum: {type: weak<Plum>, inverse: fruit}
      sold: {type: weak<Plum>, inverse: by_price}
      soil: {type: optional<Soil>, clone: link}
  Plum:
    fields:
      height: float
      cache: {type: optional<Soil>, json: {skip: true}}
      branches: list<Plum>
      trunk: {type: weak<Plum>, inverse: branches}
      graft: optional<Plum>
      stock: {type: weak<Plum>, inverse: graft}
      fruit: set<Fruit>
      by_price: map<Price, Fruit>
      grades: set<Grade>
      buyers: {type: "map<Price, weak<Soil>>", clone: detach}
      own_soil: optional<Soil>
      soils: {type: set<Soil>, clone: link}
      offers: {type: "map<Price, int>", clone: link}
