enums:
  Side:
    flags: true
    values: {left: 1, right: 2, both: 3}
