#ifndef SESSION_H
#define SESSION_H

#include "rocks.h"

#include <lua.h>

enum { WIDTH = 640, HEIGHT = 480 };

/* A game, and the Lua state that runs its rules. It starts as {0}. */
typedef struct Session {
    Game *game;
    lua_State *lua;
} Session;

/* These log why they fail, and then leave the session as it was. */
bool session_start(Session *self, uint32_t seed);
bool session_load(Session *self, const char *path);
bool session_save(const Session *self, const char *path);

void session_end(Session *self);

#endif
