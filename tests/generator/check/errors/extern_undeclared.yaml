externs:
  Window: {c: SDL_Window *}
