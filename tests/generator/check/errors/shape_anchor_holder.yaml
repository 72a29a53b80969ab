x-common: &common {name: string}
types:
  Node: {fields: *common}
