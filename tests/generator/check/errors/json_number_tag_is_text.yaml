types:
  Layer: {abstract: true, json: {tag_key: ty, number: true}}
  Text: {extends: Layer, json: {tag: text}}
