types:
  Node:
    fields:
      name: string
      speed: {type: float, default: 1}
      label: optional<string>
  Rock:
    extends: Node
    defaults: {speed: }
