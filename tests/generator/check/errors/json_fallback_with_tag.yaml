types:
  Layer: {abstract: true, json: {tag_key: ty, number: true}}
  Other:
    extends: Layer
    json: {fallback: true, tag: 9}
    fields: {rest: {type: "map<string, Ref>", json: {rest: true}}}
