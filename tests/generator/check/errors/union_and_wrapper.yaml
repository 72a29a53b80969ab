types:
  Id:
    wraps: int
    one_of: {number: int64}
