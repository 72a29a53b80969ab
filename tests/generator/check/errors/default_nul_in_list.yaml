types:
  Node:
    fields:
      names: {type: list<string>, default: ["a\0b"]}
