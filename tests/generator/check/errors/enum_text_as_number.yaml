enums:
  Op:
    values: {plus: "+"}
