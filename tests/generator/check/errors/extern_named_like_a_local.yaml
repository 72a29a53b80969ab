externs:
  Thing: {c: object *, include: things.h}
