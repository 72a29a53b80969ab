types:
  Node: {methods: {draw: {}}}
  Sprite: {extends: Node, methods: {draw: {}}}
