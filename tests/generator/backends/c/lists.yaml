# The tests make the subclass, so that every field is an inherited one.
imports: [items.yaml, probe.yaml]

types:
  Lists:
    fields:
      int8: list<int8>
      uint8: list<uint8>
      int16: list<int16>
      uint16: list<uint16>
      int32: list<int>
      uint32: list<uint32>
      int64: list<int64>
      uint64: list<uint64>
      level: list<Level>
      float: list<float>
      double: list<double>
      rgb: list<Rgb>
      padded: list<Padded>
      brief: list<string>
      wordy: list<string>
      probe: list<Probe>
      any: list<Ref>
      maybe: list<optional<Probe>>
      weak: list<weak<Probe>>
      flags: list<bool>
  MoreLists: {extends: Lists}
  Arrays:
    fields:
      int8: array<int8, 3>
      uint8: array<uint8, 3>
      int16: array<int16, 3>
      uint16: array<uint16, 3>
      int32: array<int, 3>
      uint32: array<uint32, 3>
      int64: array<int64, 3>
      uint64: array<uint64, 3>
      level: array<Level, 3>
      float: array<float, 3>
      double: array<double, 3>
      rgb: array<Rgb, 3>
      padded: array<Padded, 3>
  MoreArrays: {extends: Arrays}
