externs:
  File: {c: FILE *, include: <stdio.h>}
types:
  Gift:
    immutable: true
    fields:
      inside: File
