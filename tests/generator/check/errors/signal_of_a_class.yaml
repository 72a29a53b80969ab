types:
  Node:
    fields:
      hit: signal<Node>
