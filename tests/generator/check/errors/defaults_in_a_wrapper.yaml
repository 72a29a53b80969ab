types:
  Count:
    wraps: int
    defaults: {value: 1}
