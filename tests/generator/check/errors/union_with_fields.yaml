types:
  Id:
    one_of: {number: int64}
    fields: {note: string}
