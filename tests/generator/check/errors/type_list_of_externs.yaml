externs:
  Texture: {c: struct texture *, include: texture.h, free: texture_free}
types:
  Node:
    fields:
      textures: list<Texture>
