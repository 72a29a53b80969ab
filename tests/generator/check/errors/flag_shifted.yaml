enums:
  Side:
    flags: true
    values: {left: 1 << 0}
