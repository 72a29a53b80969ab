types:
  Node: {fields: {name: string}}
  Sprite: {extends: Node, fields: {name: string}}
