externs:
  File: {c: FILE *, include: <stdio.h>, free: close_file}
types:
  Log: {one_of: {file: File}, clonable: false}
