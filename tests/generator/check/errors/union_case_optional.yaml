types:
  Id: {one_of: {number: optional<int>}}
