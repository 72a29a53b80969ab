unions:
  Id: {number: int64, text: string}
