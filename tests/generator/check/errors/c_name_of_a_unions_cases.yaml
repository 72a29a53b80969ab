enums:
  IdCase: [upper, lower]
types:
  Id: {one_of: {number: int}}
