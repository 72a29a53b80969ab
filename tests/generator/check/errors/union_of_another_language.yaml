types:
  Id: {oneOf: {number: int64}}
