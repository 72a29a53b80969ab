types:
  Item:
    fields:
      owner: weak<Item>
      title: {type: string, json: {aliases: [owner]}}
