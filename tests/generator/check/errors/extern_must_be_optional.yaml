externs:
  Texture: {c: struct texture *, include: texture.h, free: texture_free}
types:
  Node:
    fields:
      texture: Texture
