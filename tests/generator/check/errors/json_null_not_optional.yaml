types:
  Node:
    fields:
      name: {type: string, json: {null: true}}
