types:
  Layer: {abstract: true, json: {tag_key: ty, number: true}}
  Other: {extends: Layer, json: {fallback: true}}
