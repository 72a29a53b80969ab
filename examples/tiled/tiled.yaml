doc: Maps, tilesets and templates in the JSON format of the Tiled editor, from version 1.2 on.
prefix: Tiled
json: {omit_empty: true}

# A key that Tiled may leave out is optional, so that a file is saved with the keys that it had.
# Its getter gives the default while it is absent.

enums:
  FileType: [map, tileset, template]
  Orientation: [orthogonal, isometric, staggered, hexagonal]
  RenderOrder: [right-down, right-up, left-down, left-up]
  StaggerAxis: [x, y]
  StaggerIndex: [odd, even]
  DrawOrder: [topdown, index]
  Encoding: [csv, base64]
  HorizontalAlignment: [left, center, right, justify]
  VerticalAlignment: [top, center, bottom]
  ObjectAlignment:
    [unspecified, topleft, top, topright, left, center, right, bottomleft, bottom, bottomright]
  FillMode: [stretch, preserve-aspect-fit]
  RenderSize: [tile, grid]
  WangType: [corner, edge, mixed]

structs:
  Point: {fields: {x: double, y: double}}
  Offset: {fields: {x: int, y: int}}
  Frame: {fields: {tileid: int, duration: {type: int, doc: In milliseconds.}}}
  Grid: {fields: {orientation: Orientation, width: int, height: int}}
  Transformations: {fields: {hflip: bool, vflip: bool, rotate: bool, preferuntransformed: bool}}

types:
  Header:
    doc: What kind of file this is. Read it with REF_JSON_IGNORE_UNKNOWN.
    fields:
      type: {type: optional<FileType>, default: map}

  Property:
    abstract: true
    json: {tag_key: type}
    fields:
      name: string
      propertytype: {type: optional<string>, doc: The name of a custom enum or class.}
  StringProperty: {extends: Property, json: {tag: string}, fields: {value: string}}
  IntProperty: {extends: Property, json: {tag: int}, fields: {value: int64}}
  FloatProperty: {extends: Property, json: {tag: float}, fields: {value: double}}
  BoolProperty: {extends: Property, json: {tag: bool}, fields: {value: bool}}
  ColorProperty: {extends: Property, json: {tag: color}, fields: {value: string}}
  FileProperty: {extends: Property, json: {tag: file}, fields: {value: string}}
  ObjectProperty: {extends: Property, json: {tag: object}, fields: {value: int}}
  ClassProperty: {extends: Property, json: {tag: class}, fields: {value: RefDictionary}}

  Element:
    doc: Anything that can have custom properties.
    abstract: true
    fields:
      class: optional<string>
      properties: list<Property>
      unknown: {type: "map<string, Ref>", json: {rest: true}, doc: Keys of later versions.}

  Map:
    extends: Element
    json: {tag_key: type, tag: map}
    fields:
      version: {type: optional<Ref>, doc: "A RefString, or a number before Tiled 1.6."}
      tiledversion: optional<string>
      orientation: Orientation
      renderorder: {type: optional<RenderOrder>, default: right-down}
      width: {type: int, doc: In tiles.}
      height: {type: int, doc: In tiles.}
      tilewidth: int
      tileheight: int
      infinite: optional<bool>
      hexsidelength: optional<int>
      staggeraxis: optional<StaggerAxis>
      staggerindex: optional<StaggerIndex>
      parallaxoriginx: optional<double>
      parallaxoriginy: optional<double>
      backgroundcolor: optional<string>
      compressionlevel: {type: optional<int>, default: -1}
      nextlayerid: optional<int>
      nextobjectid: optional<int>
      editorsettings: optional<EditorSettings>
      tilesets: {type: list<MapTileset>, json: {omit_empty: false}}
      layers: {type: list<Layer>, json: {omit_empty: false}}
  EditorSettings:
    fields:
      chunksize: optional<ChunkSize>
      export: optional<Export>
  ChunkSize:
    fields:
      width: {type: optional<int>, default: 16}
      height: {type: optional<int>, default: 16}
  Export: {fields: {target: optional<string>, format: optional<string>}}

  Layer:
    extends: Element
    abstract: true
    json: {tag_key: type}
    fields:
      id: optional<int>
      name: string
      visible: {type: optional<bool>, default: true}
      locked: optional<bool>
      opacity: {type: optional<double>, default: 1}
      tintcolor: optional<string>
      x: optional<int>
      y: optional<int>
      width: optional<int>
      height: optional<int>
      offsetx: optional<double>
      offsety: optional<double>
      parallaxx: {type: optional<double>, default: 1}
      parallaxy: {type: optional<double>, default: 1}
  TileLayer:
    extends: Layer
    json: {tag: tilelayer}
    fields:
      encoding: {type: optional<Encoding>, default: csv}
      compression: {type: optional<string>, doc: "zlib, gzip, zstd or empty."}
      data: {type: optional<Ref>, doc: "A RefArray of global tile IDs, or a RefString of base64."}
      chunks: {type: list<Chunk>, doc: "In an infinite map, instead of `data`."}
      startx: optional<int>
      starty: optional<int>
  Chunk:
    fields:
      x: int
      y: int
      width: int
      height: int
      data: {type: Ref, doc: As a tile layer's.}
  ObjectLayer:
    extends: Layer
    json: {tag: objectgroup}
    fields:
      draworder: {type: optional<DrawOrder>, default: topdown}
      color: optional<string>
      objects: {type: list<Object>, json: {omit_empty: false}}
  ImageLayer:
    extends: Layer
    json: {tag: imagelayer}
    fields:
      image: string
      imagewidth: optional<int>
      imageheight: optional<int>
      transparentcolor: optional<string>
      repeatx: optional<bool>
      repeaty: optional<bool>
  GroupLayer:
    extends: Layer
    json: {tag: group}
    fields:
      layers: {type: list<Layer>, json: {omit_empty: false}}

  Object:
    doc: An instance of a template has only the keys that differ from it.
    extends: Element
    fields:
      id: optional<int>
      name: optional<string>
      type: optional<string>
      template: optional<string>
      gid: {type: optional<uint32>, doc: "A global tile ID, with flips in its top bits."}
      visible: {type: optional<bool>, default: true}
      x: optional<double>
      y: optional<double>
      width: optional<double>
      height: optional<double>
      rotation: optional<double>
      ellipse: optional<bool>
      point: optional<bool>
      polygon: list<Point>
      polyline: list<Point>
      text: optional<Text>
  Text:
    fields:
      text: string
      fontfamily: {type: optional<string>, default: sans-serif}
      pixelsize: {type: optional<int>, default: 16}
      color: {type: optional<string>, default: "#000000"}
      bold: optional<bool>
      italic: optional<bool>
      underline: optional<bool>
      strikeout: optional<bool>
      kerning: {type: optional<bool>, default: true}
      wrap: optional<bool>
      halign: {type: optional<HorizontalAlignment>, default: left}
      valign: {type: optional<VerticalAlignment>, default: top}
  Template:
    json: {tag_key: type, tag: template}
    fields:
      tileset: optional<MapTileset>
      object: Object

  Tileset:
    extends: Element
    abstract: true
    fields:
      version: {type: optional<Ref>, doc: As a map's.}
      tiledversion: optional<string>
      name: optional<string>
      tilewidth: optional<int>
      tileheight: optional<int>
      tilecount: optional<int>
      columns: optional<int>
      margin: optional<int>
      spacing: optional<int>
      image: optional<string>
      imagewidth: optional<int>
      imageheight: optional<int>
      transparentcolor: optional<string>
      backgroundcolor: optional<string>
      objectalignment: {type: optional<ObjectAlignment>, default: unspecified}
      fillmode: {type: optional<FillMode>, default: stretch}
      tilerendersize: {type: optional<RenderSize>, default: tile}
      tileoffset: optional<Offset>
      grid: optional<Grid>
      transformations: optional<Transformations>
      editorsettings: optional<EditorSettings>
      tiles: list<Tile>
      terrains: list<Terrain>
      wangsets: list<WangSet>
  TilesetFile:
    doc: A tileset in a file of its own.
    extends: Tileset
    json: {tag_key: type, tag: tileset}
  MapTileset:
    doc: A tileset that a map embeds, or names in `source`.
    extends: Tileset
    fields:
      firstgid: uint32
      source: optional<string>
  Tile:
    extends: Element
    fields:
      id: int
      type: optional<string>
      probability: {type: optional<double>, default: 1}
      image: optional<string>
      imagewidth: optional<int>
      imageheight: optional<int>
      x: optional<int>
      y: optional<int>
      width: optional<int>
      height: optional<int>
      terrain: {type: list<int>, doc: An index into the terrains for each corner.}
      animation: list<Frame>
      objectgroup: {type: optional<ObjectLayer>, doc: Collision shapes.}
  Terrain:
    extends: Element
    fields: {name: string, tile: int}
  WangSet:
    extends: Element
    fields:
      name: string
      type: optional<WangType>
      tile: int
      colors: list<WangColor>
      cornercolors: {type: list<WangColor>, doc: Before Tiled 1.5.}
      edgecolors: {type: list<WangColor>, doc: Before Tiled 1.5.}
      wangtiles: list<WangTile>
  WangColor:
    extends: Element
    fields: {name: string, color: string, tile: int, probability: double}
  WangTile:
    fields:
      tileid: int
      wangid: array<uint8, 8>
      hflip: optional<bool>
      vflip: optional<bool>
      dflip: optional<bool>
