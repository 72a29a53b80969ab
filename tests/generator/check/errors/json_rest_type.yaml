types:
  Node:
    fields:
      extras: {type: map<string, int>, json: {rest: true}}
