types:
  RefCounter: {}
