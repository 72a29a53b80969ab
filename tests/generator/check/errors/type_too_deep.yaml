types:
  Node:
    fields:
      a: list<list<list<list<list<list<list<list<list<int>>>>>>>>>
