doc: Draws a scene with SDL. The scene itself knows nothing of any window.
imports: [engine.yaml]

externs:
  Renderer: {c: SDL_Renderer *, include: <SDL.h>}
  Pixels: {c: SDL_Texture *, include: <SDL.h>, free: SDL_DestroyTexture}

types:
  Texture: {clonable: false, fields: {pixels: optional<Pixels>}}

  Canvas:
    doc: Release it before its renderer is destroyed.
    clonable: false
    fields:
      renderer: Renderer
      textures: {type: "map<Image, Texture>", doc: Equal images share one texture.}
    methods:
      clear: {doc: Fills the window with the sky.}
      draw: {params: {node: Node, origin: Vec2}, doc: Draws a tree. The caller presents it.}
