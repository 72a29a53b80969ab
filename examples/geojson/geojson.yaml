doc: GeoJSON, as RFC 7946 defines it.
prefix: Geo

types:
  # Wrapped, so that they can be nested.
  Position: {wraps: list<double>, doc: "Longitude, latitude and perhaps height."}
  Line: list<Position>
  Rings: {wraps: list<Line>, doc: "A polygon's outline, then its holes."}
  Id: {one_of: {text: string, integer: int64, real: double}}

  Object:
    doc: Any GeoJSON text.
    abstract: true
    json: {tag_key: type} # each tag is its type's name
    fields:
      bbox: {type: list<double>, json: {omit_empty: true}}
      foreign: {type: "map<string, Ref>", json: {rest: true}, doc: Members that the RFC lacks.}

  Geometry: {extends: Object, abstract: true}
  Point: {extends: Geometry, fields: {coordinates: Position}}
  MultiPoint: {extends: Geometry, fields: {coordinates: list<Position>}}
  LineString: {extends: Geometry, fields: {coordinates: Line}}
  MultiLineString: {extends: Geometry, fields: {coordinates: list<Line>}}
  Polygon: {extends: Geometry, fields: {coordinates: Rings}}
  MultiPolygon: {extends: Geometry, fields: {coordinates: list<Rings>}}
  GeometryCollection: {extends: Geometry, fields: {geometries: list<Geometry>}}

  Feature:
    extends: Object
    fields:
      id: optional<Id>
      geometry: {type: optional<Geometry>, json: {null: true}}
      properties: {type: optional<RefDictionary>, json: {null: true}}
  FeatureCollection: {extends: Object, fields: {features: list<Feature>}}
