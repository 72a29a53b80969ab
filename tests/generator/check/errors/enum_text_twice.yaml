enums:
  Op:
    values: {plus: {text: +}, add: {text: +}}
