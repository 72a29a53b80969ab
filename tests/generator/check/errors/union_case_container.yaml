types:
  Id: {one_of: {numbers: list<int>}}
