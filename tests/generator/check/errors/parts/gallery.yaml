imports: [pictures.yaml]
