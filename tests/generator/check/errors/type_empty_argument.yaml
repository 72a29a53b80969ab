types:
  Node:
    fields:
      children: list<>
