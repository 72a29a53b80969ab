externs:
  Callback: {c: void (*)(int)}
