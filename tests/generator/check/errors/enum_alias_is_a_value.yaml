enums:
  Op:
    values: {plus: {aliases: [add]}, add: }
