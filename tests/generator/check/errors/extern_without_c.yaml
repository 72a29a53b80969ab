externs:
  File: {include: <stdio.h>}
