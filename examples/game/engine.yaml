doc: A scene graph and its actions, which any game could use.

enums:
  Shape: [box, disc, dart, boulder]

structs:
  Vec2: {fields: {x: float, y: float}, json: {array: true}}

externs:
  Renderer: {c: SDL_Renderer *, include: <SDL.h>}
  Texture: {c: SDL_Texture *, include: <SDL.h>, free: SDL_DestroyTexture}

types:
  Image:
    doc: It is not clonable, so a sprite's clones all share it.
    clonable: false
    fields:
      shape: Shape
      colour: uint32
      texture: {type: optional<Texture>, doc: "Painted on first use, so it need not be saved."}

  Node:
    fields:
      position: {type: Vec2, default: {x: 0, y: 0}, doc: Relative to the parent.}
      parent: {type: weak<Node>, clone: detach, readonly: true}
      children: {type: list<Node>, readonly: true}
      actions: {type: list<Action>, readonly: true}
    methods:
      add: {params: {child: Node}, returns: bool}
      remove: {doc: Takes it from its parent.}
      run: {params: {action: Action}, returns: bool, doc: Starts a clone of the action.}
      draw: {params: {renderer: Renderer, origin: Vec2}, const: true}

  Sprite:
    extends: Node
    fields:
      image: Image
      size: Vec2
      angle: {type: float, default: 0}
      opacity: {type: float, default: 1}
    overrides: [draw]

  Nodes: list<Node>

  Action:
    doc: A change over time. It uses itself up, so each target runs a clone.
    abstract: true
    methods:
      step: {params: {target: Node}, returns: bool, abstract: true, doc: False when it is over.}

  Wait: {extends: Action, fields: {frames: int}, overrides: [step]}
  Move: {extends: Wait, fields: {velocity: Vec2}, overrides: [step]}
  Tween: {extends: Wait, fields: {path: string, to: double}, overrides: [step]}
  Call: {extends: Action, fields: {method: string}, overrides: [step]}
  Sequence: {extends: Action, fields: {parts: list<Action>}, overrides: [step]}
  Repeat: {extends: Action, fields: {body: Action, turn: optional<Action>}, overrides: [step]}
