imports: [parts/c-name-of-two-files.yaml]
