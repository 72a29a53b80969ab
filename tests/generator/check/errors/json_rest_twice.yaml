types:
  Node:
    fields:
      extras: {type: map<string, Ref>, json: {rest: true}}
      others: {type: map<string, Ref>, json: {rest: true}}
