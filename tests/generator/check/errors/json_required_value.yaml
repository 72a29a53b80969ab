types:
  Item:
    fields:
      size: {type: optional<int>, json: {required: true}}
