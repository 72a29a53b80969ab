flags:
  Side: [left, right]
