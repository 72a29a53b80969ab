types:
  Node:
    fields:
      rows: list<list<int>>
