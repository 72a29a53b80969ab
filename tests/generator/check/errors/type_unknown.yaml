types:
  Node:
    fields:
      next: optional<Nod>
