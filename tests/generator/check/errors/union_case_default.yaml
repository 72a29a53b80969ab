types:
  Id:
    one_of:
      number: {type: int, default: 1}
