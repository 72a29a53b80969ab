types:
  Id: {one_of: {number: int, none: void}}
