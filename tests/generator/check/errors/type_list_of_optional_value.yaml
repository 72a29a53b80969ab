types:
  Node:
    fields:
      ages: list<optional<int>>
