imports: [parts/back.yaml]
