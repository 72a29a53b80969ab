prefix: Sc
types:
  Node:
    fields:
      next: optional<ScNode>
