types:
  Node:
    fields:
      hit: signal<int, float>
