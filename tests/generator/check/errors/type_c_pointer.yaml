types:
  Node:
    fields:
      next: Node *
