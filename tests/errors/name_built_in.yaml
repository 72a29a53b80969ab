types:
  list: {}
