types:
  Node:
    fields:
      name: {type: string, default: [none]}
