types:
  Node: {fields: {children: list<Node>}}
  Sprite:
    extends: Node
    fields:
      parent: {type: weak<Node>, inverse: children}
