types:
  Node:
  Id:
    extends: Node
    one_of: {number: int64}
