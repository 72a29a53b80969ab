types:
  Item:
    fields:
      note: {type: optional<string>, json: {skip: true, aliases: [memo]}}
