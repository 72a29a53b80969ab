/* Starting, saving and loading. There is no Lua binding, and no code for JSON. */
#include "session.h"

#include "ref_json.h"
#include "ref_lua.h"

#include <SDL.h>
#include <lauxlib.h>
#include <lualib.h>

/* Runs rules.lua with the two modules and the game. */
static int run_rules(lua_State *lua) {
    luaL_openlibs(lua);
    if (luaL_loadfile(lua, "rules.lua") != LUA_OK) {
        return lua_error(lua);
    }
    ref_lua_open(lua, "engine");
    ref_lua_open(lua, "rocks");
    ref_lua_push(lua, (Game *)lua_touserdata(lua, 1));
    lua_call(lua, 3, 0);
    return 0;
}

static bool play(Session *self, Game *game) {
    lua_State *lua = game ? luaL_newstate() : NULL;
    if (!lua) {
        SDL_Log("out of memory");
        return false;
    }
    lua_pushcfunction(lua, run_rules);
    lua_pushlightuserdata(lua, game);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK) {
        SDL_Log("%s", lua_tostring(lua, -1));
        lua_close(lua);
        return false;
    }
    session_end(self);
    *self = (Session){ref_retain(game), lua}; /* the game holds all else */
    return true;
}

bool session_start(Session *self, uint32_t seed) {
    return play(self, game_create(seed, node_create()));
}

bool session_load(Session *self, const char *path) {
    RefJsonError error;
    Game *game = game_cast(ref_json_read_file(game_class(), path, REF_JSON_GRAPH, &error));
    if (!game) {
        SDL_Log("%s", error.message);
    }
    return game && play(self, game);
}

bool session_save(const Session *self, const char *path) {
    RefJsonError error;
    bool saved = ref_json_write_file(self->game, path, REF_JSON_GRAPH, &error);
    if (!saved) {
        SDL_Log("%s", error.message);
    }
    return saved;
}

void session_end(Session *self) {
    if (self->lua) {
        lua_close(self->lua);
    }
    self->lua = NULL;
    ref_clear(&self->game);
}
