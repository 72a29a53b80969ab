types:
  Id: {one_of: [int64, string]}
