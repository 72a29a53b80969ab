doc: The editor's model. It knows nothing of any window, so pytest can drive it.
imports: [../game/engine.yaml, ../game/rocks.yaml]

structs:
  Area: {fields: {left: float, top: float, right: float, bottom: float}}

types:
  Stream:
    doc: Writes a history's lines to a file or a pipe, and closes that when it dies.
    clonable: false
    fields:
      history: {type: Ref, readonly: true}
      descriptor: {type: int, readonly: true}
      broken: {type: bool, default: false, doc: "A write failed, so no more are tried."}
    hooks: [init, destroy]

  Row:
    doc: One line of the inspector.
    fields:
      path: string
      text: {type: string, doc: Empty if the selected nodes differ here.}
      editable: bool

  Rows: list<Row>

  Editor:
    doc: One level that is being edited. Call `open` before any other method.
    clonable: false
    fields:
      path: {type: string, readonly: true}
      history: {type: optional<Ref>, doc: A RefHistory whose root is the Game.}
      saved_version: {type: optional<uint64>, doc: Absent if no step matches the file.}
      drag_version: {type: uint64, default: 0, doc: The version before the latest drag.}
      selection: {type: set<Node>, doc: Children of the stage.}
      autosave: optional<Stream>
      followers: list<Stream>
      message: {type: string, default: "", doc: What the status line says.}
    hooks: [destroy]
    methods:
      # files.c
      open:
        doc: Opens the autosave if there is one, else the file, else the blank level.
        params: {blank: Game}
        returns: bool
      save: {returns: bool}
      is_modified: {returns: bool, const: true}
      add_follower: {params: {descriptor: int}, returns: bool, doc: Takes over a pipe's end.}

      # selection.c
      bounds: {params: {node: Node}, returns: Area, const: true, doc: Of a node and all below it.}
      pick: {params: {point: Vec2}, returns: optional<Node>, const: true, doc: The top one there.}
      select_within: {params: {area: Area}, doc: Adds the nodes that lie wholly in the area.}

      # commands.c. Each makes at most one step.
      add: {params: {prefab: string, at: Vec2}}
      begin_drag:
      drag: {params: {by: Vec2}}
      cancel_drag:
      group:
      ungroup:
      duplicate:
      delete:
      undo:
      redo:

      # inspector.c
      inspect: {returns: Rows, const: true, doc: "The fields of the selection, or else the game's."}
      edit: {params: {path: string, text: string}, returns: bool, doc: Sets one row in them all.}
