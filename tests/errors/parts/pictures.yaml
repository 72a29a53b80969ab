types:
  Image: {}
