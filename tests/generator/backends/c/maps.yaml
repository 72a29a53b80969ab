# The tests make the subclass, so that every field is an inherited one.
imports: [items.yaml, probe.yaml]

types:
  Maps:
    fields:
      by_int8: map<int8, int>
      by_uint8: map<uint8, int>
      by_int16: map<int16, int>
      by_uint16: map<uint16, int>
      by_int32: map<int, int>
      by_uint32: map<uint32, int>
      by_int64: map<int64, int>
      by_uint64: map<uint64, int>
      by_level: map<Level, int>
      by_brief: map<string, int>
      by_wordy: map<string, int>
      to_int8: map<string, int8>
      to_uint64: map<string, uint64>
      to_float: map<string, float>
      to_double: map<string, double>
      to_level: map<string, Level>
      to_rgb: map<string, Rgb>
      to_padded: map<string, Padded>
      to_brief: map<string, string>
      to_wordy: map<string, string>
      to_probe: map<string, Probe>
      to_any: map<string, Ref>
      to_maybe: map<string, optional<Probe>>
      to_weak: map<string, weak<Probe>>
      of_int8: set<int8>
      of_uint8: set<uint8>
      of_int16: set<int16>
      of_uint16: set<uint16>
      of_int32: set<int>
      of_uint32: set<uint32>
      of_int64: set<int64>
      of_uint64: set<uint64>
      of_level: set<Level>
      of_brief: set<string>
      of_wordy: set<string>
      of_probe: set<Probe>
      of_any: set<Ref>
  MoreMaps: {extends: Maps}
