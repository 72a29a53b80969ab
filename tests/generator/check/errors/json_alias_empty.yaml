types:
  Item:
    fields:
      title: {type: string, json: {aliases: [""]}}
