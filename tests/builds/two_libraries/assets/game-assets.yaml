types:
  Image:
    fields:
      file: string
    hooks: [init]
  Sound:
    json: {tag_key: kind}
