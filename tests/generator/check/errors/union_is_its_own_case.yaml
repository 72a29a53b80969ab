types:
  Value: {one_of: {number: int, boxed: Box}}
  Box: optional<Value>
