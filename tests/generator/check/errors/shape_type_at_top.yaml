Node:
  fields: {name: string}
