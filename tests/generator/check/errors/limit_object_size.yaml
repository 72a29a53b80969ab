structs:
  Block: {fields: {cells: "array<double, 65536>"}}
types:
  Node:
    fields:
      blocks: array<Block, 129>
