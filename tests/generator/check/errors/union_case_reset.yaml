types:
  Id:
    one_of:
      number: {type: int, clone: reset}
