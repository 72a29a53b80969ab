types:
  Item:
    fields:
      sizes: {type: list<int>, json: {required: true, omit_empty: true}}
