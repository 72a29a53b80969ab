types:
  Node:
    fields:
      extras: {type: map<string, Ref>, json: {rest: true, key: more}}
