externs:
  Texture: {c: struct texture *, include: extern_includes_itself.h}
