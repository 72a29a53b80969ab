types:
  Layer: {abstract: true, json: {tag_key: ty}}
  Text: {extends: Layer, json: {tag: 5, number: true}}
