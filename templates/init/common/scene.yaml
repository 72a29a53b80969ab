doc: A small scene graph.
imports: [geometry.yaml]

types:
  Node:
    doc: One element of a scene.
    fields:
      name: string
      position: {type: Vec2, default: {x: 0, y: 0}}
      children: list<Node>

  Sprite:
    doc: A node that shows an image.
    extends: Node
    fields:
      file: string
