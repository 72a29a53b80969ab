doc: Maps, tilesets and templates in the JSON format of the Tiled editor, from version 1.2 on.
prefix: Tiled
json: {omit_empty: true}

# A key that Tiled may leave out is optional, so that a file is saved with the keys that it had.
# Its getter gives the default while it is absent.

enums:
  Orientation: [orthogonal, isometric, oblique, staggered, hexagonal]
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
  Version: {one_of: {text: string, number: double}, doc: A number before Tiled 1.6.}
  Gids: {wraps: list<uint32>, doc: "Global tile IDs, with flips in their top bits."}
  TileData: {one_of: {gids: Gids, base64: string}}

  Extensible:
    abstract: true
    fields:
      unknown: {type: "map<string, Ref>", json: {rest: true}, doc: Keys of later versions.}

  Property:
    extends: Extensible
    abstract: true
    json: {tag_key: type}
    fields:
      name: {type: optional<string>, doc: The items of a list have none.}
      propertytype: {type: optional<string>, doc: The name of a custom enum or class.}
  StringProperty: {extends: Property, json: {tag: string, default: true}, fields: {value: string}}
  IntProperty: {extends: Property, json: {tag: int}, fields: {value: int64}}
  FloatProperty: {extends: Property, json: {tag: float}, fields: {value: double}}
  BoolProperty: {extends: Property, json: {tag: bool}, fields: {value: bool}}
  ColorProperty: {extends: Property, json: {tag: color}, fields: {value: string}}
  FileProperty: {extends: Property, json: {tag: file}, fields: {value: string}}
  ObjectProperty: {extends: Property, json: {tag: object}, fields: {value: int}}
  ClassProperty: {extends: Property, json: {tag: class}, fields: {value: RefDictionary}}
  ListProperty:
    extends: Property
    json: {tag: list}
    fields: {value: {type: list<Property>, json: {required: true}}}
  OtherProperty: {extends: Property, json: {fallback: true}}

  Element:
    extends: Extensible
    abstract: true
    fields: {class: optional<string>, properties: list<Property>}

  File:
    extends: Element
    abstract: true
    json: {tag_key: type}
    fields:
      version: optional<Version>
      tiledversion: optional<string>
      editorsettings: optional<RefDictionary>
  Map:
    extends: File
    json: {tag: map}
    fields:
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
      skewx: optional<int>
      skewy: optional<int>
      parallaxoriginx: optional<double>
      parallaxoriginy: optional<double>
      backgroundcolor: optional<string>
      compressionlevel: {type: optional<int>, default: -1}
      nextlayerid: optional<int>
      nextobjectid: optional<int>
      tilesets: {type: list<MapTileset>, json: {omit_empty: false}}
      layers: {type: list<Layer>, json: {omit_empty: false}}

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
      data: optional<TileData>
      chunks: {type: list<Chunk>, doc: "In an infinite map, instead of `data`."}
      startx: optional<int>
      starty: optional<int>
  Chunk: {fields: {x: int, y: int, width: int, height: int, data: TileData}}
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
      gid: optional<uint32>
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
    extends: Extensible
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
    extends: File
    json: {tag: template}
    fields: {tileset: optional<MapTileset>, object: Object}

  Tileset:
    extends: File
    abstract: true
    fields:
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
      tiles: list<Tile>
      terrains: list<Terrain>
      wangsets: list<WangSet>
  TilesetFile: {extends: Tileset, json: {tag: tileset}, doc: A tileset in a file of its own.}
  MapTileset:
    doc: A tileset that a map embeds, or names in `source`.
    extends: Tileset
    json: {default: true} # it alone has no "type"
    fields: {firstgid: uint32, source: optional<string>}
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
  Terrain: {extends: Element, fields: {name: string, tile: int}}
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
