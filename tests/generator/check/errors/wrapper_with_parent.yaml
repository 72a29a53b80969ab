types:
  Node: {}
  Count: {wraps: int, extends: Node}
