# A field of each kind that conversions.py tries.
enums:
  Colour:
    values:
      red: {}
      green: {aliases: [lime]}
structs:
  Stretch: {fields: {start: int8, size: {type: int8, default: 4}}}
types:
  Slots:
    fields:
      flag: optional<bool>
      i8: optional<int8>
      i32: optional<int32>
      i64: optional<int64>
      u8: optional<uint8>
      u32: optional<uint32>
      u64: optional<uint64>
      f32: optional<float>
      f64: optional<double>
      text: optional<string>
      words: list<string>
      colour: optional<Colour>
      span: optional<Stretch>
      small: list<int8>
      counts: map<uint8, int8>
