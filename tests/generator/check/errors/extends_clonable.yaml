types:
  Node: {}
  Sprite: {extends: Node, clonable: false}
