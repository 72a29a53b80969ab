enums:
  Blend: [normal, add, pre-multiplied]
  Mode: {values: {triangles: 4, points: 0, lowest: -2147483648, highest: 2147483647, lines: 1}}
  Side: {values: {left: 1, right: 2}}

structs:
  Vec2: {fields: {x: float, y: float}}
  Style:
    fields:
      side: Side
      alpha: {type: uint8, default: 255}
      corners: {type: "array<Vec2, 2>", default: [{x: 1}, {y: 2}]}
      cached: {type: int, compare: false}

types:
  Extremes:
    fields:
      low8: {type: int8, default: -128}
      low16: {type: int16, default: -32768}
      low32: {type: int32, default: -2147483648}
      low64: {type: int64, default: -9223372036854775808}
      high8: {type: uint8, default: 0xFF}
      high16: {type: uint16, default: 0o177777}
      high32: {type: uint32, default: 4_294_967_295}
      high64: {type: uint64, default: 0xFFFFFFFFFFFFFFFF}
      tenth: {type: float, default: 0.1}
      rounded: {type: float, default: 16777217}
      largest: {type: float, default: 3.4028235e38}
      smallest: {type: float, default: 1e-45}
      thousand: {type: double, default: 1e3}
      tiny: {type: double, default: 5e-324}
      whole: {type: double, default: 0xFFFFFFFFFFFFFFFFFF}
      negative_zero: {type: double, default: -0.0}
      unknown: {type: double, default: .nan}
      below_all: {type: float, default: -.inf}
      shown: {type: bool, default: True}
      hidden: {type: bool, default: "no"}

  # The same fields twice: kept by a clone, and reset by it.
  Kept:
    fields:
      size: &size {type: int, default: 7}
      zero: &zero {type: int, default: 0}
      mode: &mode {type: Mode, default: triangles}
      style: &style {type: Style, default: {cached: 3}}
      title: &title {type: string, default: a title that is too long to be stored inline}
      blank: &blank {type: string, default: ""}
      limit: &limit {type: optional<int>, default: 4}
      blend: &blend {type: optional<Blend>, default: add}
      pivot: &pivot {type: optional<Vec2>, default: {x: 0.5, y: -1}}
      nickname: &nickname {type: optional<string>, default: "a\0b"}
      scale: &scale {type: "array<float, 3>", default: [1, 1, 2]}
      sides: &sides {type: "array<Side, 2>", default: [right, left]}
      counts: &counts {type: "array<int, 2>"}
      flags: &flags {type: list<bool>, default: [yes, "off"]}
      path: &path {type: list<Vec2>, default: [{x: 1}, {y: 2}]}
      words: &words {type: list<string>, default: ["", a word that is too long to be stored inline]}
      data: &data {type: optional<bytes>}
      ids: &ids {type: set<int>}
      ages: &ages {type: "map<string, int>"}
  Reset:
    fields:
      size: {<<: *size, clone: reset}
      zero: {<<: *zero, clone: reset}
      mode: {<<: *mode, clone: reset}
      style: {<<: *style, clone: reset}
      title: {<<: *title, clone: reset}
      blank: {<<: *blank, clone: reset}
      limit: {<<: *limit, clone: reset}
      blend: {<<: *blend, clone: reset}
      pivot: {<<: *pivot, clone: reset}
      nickname: {<<: *nickname, clone: reset}
      scale: {<<: *scale, clone: reset}
      sides: {<<: *sides, clone: reset}
      counts: {<<: *counts, clone: reset}
      flags: {<<: *flags, clone: reset}
      path: {<<: *path, clone: reset}
      words: {<<: *words, clone: reset}
      data: {<<: *data, clone: reset}
      ids: {<<: *ids, clone: reset}
      ages: {<<: *ages, clone: reset}
  KeptHeir: {extends: Kept, fields: {rank: {type: int, default: 2}, name: string}}
  ResetHeir: {extends: Reset}
