/* The tasks: a loop in Lua, whose own time is part of the figure. */
#include "../daily/tasks.h"
#include "binding.h"
#include "harness.h"

#include <lauxlib.h>

static lua_State *state;

int32_t unit_boosted_impl(Unit *self, int32_t by) {
    return unit_get_level(self) + by;
}

/* Leaves on the stack a function whose `body` adds 1 to `right` each turn, and its unit. */
static void load_loop(const char *body) {
    lua_State *L = state = luaL_newstate();
    const char *script = "local unit, size = ...; local leader, right = unit.leader, 0\n"
                         "for i = 1, size do %s end; return right";
    check(luaL_loadstring(L, lua_pushfstring(L, script, body)) == LUA_OK, "the script compiles");
    Unit *unit = unit_create();
    unit_set_leader(unit, unit_create());
    binding_open(L);
    binding_push(L, unit);
}

static size_t run_loop(size_t size) {
    lua_pushvalue(state, -2);
    lua_pushvalue(state, -2);
    lua_pushinteger(state, (lua_Integer)size);
    lua_call(state, 2, 1);
    size_t right = (size_t)lua_tointeger(state, -1);
    lua_pop(state, 1);
    return right;
}

#define LOOP(name, body)                                                                           \
    static void name(size_t size) {                                                                \
        (void)size;                                                                                \
        load_loop(body);                                                                           \
    }

LOOP(get, "right = right + unit.level")
LOOP(set, "unit.speed = i; right = i")
LOOP(follow, "if unit.leader == leader then right = right + 1 end")
LOOP(call, "right = unit:boosted(right)")

const Task tasks[] = {
    {"lua-get", get, run_loop},   {"lua-set", set, run_loop}, {"lua-object", follow, run_loop},
    {"lua-call", call, run_loop}, {NULL, NULL, NULL},
};
