externs:
  Raw: {c: struct texture *, include: gfx.h, free: texture_destroy}
types:
  Texture: {}
