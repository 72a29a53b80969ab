types:
  Node:
    fields:
      rows: optional<list<int>>
