types:
  Layer: {abstract: true, json: {tag_key: ty, number: true}}
  Text: {extends: Layer, json: {default: true}}
  Image: {extends: Layer, json: {default: true}}
