types:
  Image:
    fields:
      file: string
    hooks: [init]
