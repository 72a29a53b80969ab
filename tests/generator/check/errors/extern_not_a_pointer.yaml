externs:
  Texture: {c: struct texture, include: gfx.h, free: texture_free}
