module: pictures
imports: [parts/pictures.yaml]
types:
  Album:
