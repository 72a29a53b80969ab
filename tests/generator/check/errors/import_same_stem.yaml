imports: [parts/import_same_stem.yaml]
