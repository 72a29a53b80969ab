imports: [parts/faulty.yaml]
types:
  Total: Count
