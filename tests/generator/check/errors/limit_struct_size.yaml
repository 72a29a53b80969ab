structs:
  Block: {fields: {cells: "array<double, 65536>"}}
  Volume: {fields: {blocks: "array<Block, 3>"}}
