enums:
  Op:
    values: {plus: {text: +}}
types:
  Node:
    fields:
      op: {type: Op, default: +}
