externs:
  Handle: {c: void}
