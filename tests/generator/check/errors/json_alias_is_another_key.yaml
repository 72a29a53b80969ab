types:
  Item:
    fields:
      name: string
      title: {type: string, json: {aliases: [name]}}
