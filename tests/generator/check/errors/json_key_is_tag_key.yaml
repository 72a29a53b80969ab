types:
  Node:
    json: {tag_key: type}
    fields: {type: string}
