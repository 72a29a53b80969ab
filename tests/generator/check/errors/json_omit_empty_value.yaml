types:
  Node:
    fields:
      name: {type: string, json: {omit_empty: true}}
