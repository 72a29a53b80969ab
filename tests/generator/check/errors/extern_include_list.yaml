externs:
  Text: {c: char *, include: [<string.h>, <stdlib.h>]}
