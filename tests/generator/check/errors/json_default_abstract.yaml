types:
  Layer: {abstract: true, json: {tag_key: ty, default: true}}
