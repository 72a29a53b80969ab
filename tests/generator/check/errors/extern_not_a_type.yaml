externs:
  Counter: {c: static int}
