types:
  Item:
    json: {tag_key: type}
    fields:
      kind: {type: string, json: {aliases: [type]}}
