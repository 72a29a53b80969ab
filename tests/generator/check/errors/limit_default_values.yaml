structs:
  Block: {fields: {cells: "array<double, 65536>"}}
types:
  Node:
    fields:
      blocks: {type: list<Block>, default: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}
