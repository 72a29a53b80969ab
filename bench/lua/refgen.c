#include "binding.h"
#include "ref_lua.h"

void binding_open(lua_State *L) {
    ref_lua_open(L, "units");
    lua_pop(L, 1);
}

void binding_push(lua_State *L, Unit *unit) {
    ref_lua_push(L, unit);
}
