# The tests make the subclass, so that every field is an inherited one.
imports: [items.yaml, probe.yaml]

types:
  Optionals:
    fields:
      int8: optional<int8>
      uint8: optional<uint8>
      int16: optional<int16>
      uint16: optional<uint16>
      int32: optional<int>
      uint32: optional<uint32>
      int64: optional<int64>
      uint64: optional<uint64>
      level: optional<Level>
      float: optional<float>
      double: optional<double>
      rgb: optional<Rgb>
      padded: optional<Padded>
      brief: optional<string>
      wordy: optional<string>
      bytes: optional<bytes>
      probe: optional<Probe>
      any: optional<Ref>
      flag: optional<bool>
  MoreOptionals: {extends: Optionals}
  Requireds:
    fields:
      int8: int8
      uint8: uint8
      int16: int16
      uint16: uint16
      int32: int
      uint32: uint32
      int64: int64
      uint64: uint64
      level: Level
      float: float
      double: double
      rgb: Rgb
      padded: Padded
      brief: string
      wordy: string
      bytes: bytes
      probe: Probe
      any: Ref
  MoreRequireds: {extends: Requireds, fields: {flag: bool}}
