types:
  Item:
    fields:
      rest: {type: "map<string, Ref>", json: {rest: true, required: true}}
