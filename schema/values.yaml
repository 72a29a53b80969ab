doc: Three boxed values, for the demo.

types:
  Bool: bool
  Integer: int64
  String: string
