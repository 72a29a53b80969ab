externs:
  Texture: {c: int, include: gfx\texture.h}
