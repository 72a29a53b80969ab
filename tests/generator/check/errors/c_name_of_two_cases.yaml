types:
  Id: {one_of: {text: string, Text: int}}
