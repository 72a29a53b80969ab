types:
  Node: {methods: {draw: {}}}
  Sprite: {extends: Node, overrides: [drew]}
