types:
  Layer: {json: {tag_key: type}}
  Tiles: {extends: Layer, json: {tag: tiles}}
  Image: {extends: Layer, json: {tag: tiles}}
