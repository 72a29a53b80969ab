imports: [parts\pictures.yaml]
