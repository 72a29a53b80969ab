doc: The types that the benchmark creates, clones and destroys.

types:
  Integer: int64
  String: string
  Table: map<string, int64>
  Node:
    fields:
      name: string
      x: float
      y: float
      children: list<Node>
