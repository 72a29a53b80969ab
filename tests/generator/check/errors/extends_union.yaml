types:
  Id: {one_of: {number: int}}
  LongId: {extends: Id}
