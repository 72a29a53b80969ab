types:
  Node:
    fields:
      hit: signal
