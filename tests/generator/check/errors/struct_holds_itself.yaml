structs:
  Row: {fields: {cells: "array<Cell, 4>"}}
  Cell: {fields: {row: Row}}
