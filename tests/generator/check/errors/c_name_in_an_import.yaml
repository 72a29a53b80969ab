imports: [parts/pictures.yaml]
types:
  Image: {}
