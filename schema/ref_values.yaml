doc: The standard values, which every schema can use under their full names, such as RefString.
prefix: Ref
tracked: true

types:
  Bool: {wraps: bool, doc: True or false.}
  Integer: {wraps: int64, doc: A signed 64-bit integer.}
  Float: {wraps: float, doc: A single-precision number.}
  Double: {wraps: double, doc: A double-precision number.}
  String: {wraps: string, doc: Text that can change and grow.}
  Data: {wraps: bytes, doc: A run of bytes.}
  Array: {wraps: list<Ref>, doc: Objects in order.}
  Dictionary: {wraps: "map<string, Ref>", doc: "Objects by name, in insertion order."}
  Set: {wraps: set<Ref>, doc: "Distinct objects, by identity, in insertion order."}
  "Null": {doc: "An object that stands for no value, where NULL cannot be stored."}
