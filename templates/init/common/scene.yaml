doc: A small scene graph.
imports: [geometry.yaml]

types:
  Image: {immutable: true, fields: {file: string}}

  Node:
    fields:
      name: string
      position: {type: Vec2, default: {x: 0, y: 0}}
      children: list<Node>
      parent: {type: weak<Node>, inverse: children} # refgen keeps it up to date

  Sprite:
    extends: Node
    fields:
      image: {type: Image, clone: link} # a clone shows the same image
