types:
  Layer: {json: {tag_key: type}}
  Tiles: {extends: Layer, json: {aliases: [Layer]}}
