types:
  Id: {one_of: {}}
