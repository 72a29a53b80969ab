doc: A scene graph and its actions, which any game could use.
tracked: true # so that a history can undo edits to a scene

enums:
  Shape: [box, disc, dart, boulder]

structs:
  Vec2: {fields: {x: float, y: float}, json: {array: true}}

types:
  Image:
    immutable: true
    fields:
      shape: Shape
      colour: {type: uint32, meta: {format: colour}}

  Node:
    fields:
      position: {type: Vec2, default: {x: 0, y: 0}, doc: Relative to the parent.}
      children: list<Node>
      parent: {type: weak<Node>, inverse: children}
      actions: list<Action>
    methods:
      remove: {doc: Takes it from its parent.}
      run: {params: {action: Action}, returns: bool, doc: Starts a clone of the action.}
      update: {doc: Steps its actions and those of all the nodes below it.}

  Sprite:
    extends: Node
    fields:
      image: {type: Image, clone: link}
      size: Vec2
      angle: {type: float, default: 0}
      opacity: {type: float, default: 1}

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
