enums:
  Side:
    flags: true
    values: {none: 0, left: 1}
