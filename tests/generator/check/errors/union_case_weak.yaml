types:
  Id: {one_of: {owner: weak<Ref>}}
