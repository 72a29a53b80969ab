enums:
  Side: {flags: true, values: [left, right]}
types:
  Node:
    fields:
      sides: {type: Side, default: 0}
