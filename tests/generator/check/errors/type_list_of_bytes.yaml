types:
  Node:
    fields:
      chunks: list<bytes>
