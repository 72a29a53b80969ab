types:
  Layer: {abstract: true, json: {tag_key: ty, number: true}}
  Text: {extends: Layer, json: {tag: 16}}
  Image: {extends: Layer, json: {tag: 0x10}}
