types:
  3dModel: {}
