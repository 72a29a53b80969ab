doc: A scene graph. scene_tree.h has the functions that change the tree.

structs:
  Vec2: {fields: {x: float, y: float}}

types:
  Image:
    doc: Stands for a texture. It is not clonable, so a sprite's clones all share it.
    clonable: false
    fields:
      file: string

  Node:
    doc: One element of a scene.
    fields:
      name: string
      position: {type: Vec2, default: {x: 0, y: 0}, doc: Relative to the parent.}
      velocity: {type: Vec2, default: {x: 0, y: 0}, doc: Distance a second.}
      z: {type: int, default: 0, readonly: true, doc: Negative is behind the parent.}
      children: {type: list<Node>, readonly: true, doc: In order of z.}
      parent: {type: weak<Node>, clone: detach, readonly: true}
    methods:
      update: {params: {dt: float}, doc: Lets dt seconds pass for this node alone.}
      draw: {params: {at: Vec2}, doc: Draws this node alone.}

  Sprite:
    doc: A node that shows an image.
    extends: Node
    fields:
      image: Image
      lifetime: {type: optional<float>, doc: Seconds until it removes itself.}
    overrides: [update, draw]

  NodeList: list<Node>
