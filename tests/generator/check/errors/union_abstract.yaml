types:
  Id:
    abstract: true
    one_of: {number: int64}
