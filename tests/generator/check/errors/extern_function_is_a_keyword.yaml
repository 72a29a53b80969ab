externs:
  Raw: {c: struct texture *, include: gfx.h, free: delete}
