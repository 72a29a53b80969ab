enums:
  Side:
    flags: true
    values: {high: 0x80000000, higher: }
