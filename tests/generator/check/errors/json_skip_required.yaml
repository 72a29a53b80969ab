types:
  Node:
    fields:
      name: {type: string, json: {skip: true}}
