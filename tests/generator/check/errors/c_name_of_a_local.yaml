types:
  self: {}
