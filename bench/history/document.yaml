doc: An editor's scene, for the history add-on.
tracked: true

types:
  Node:
    fields:
      name: string
      x: {type: float, default: 0}
      y: {type: float, default: 0}
      children: list<Node>
      parent: {type: weak<Node>, inverse: children}
