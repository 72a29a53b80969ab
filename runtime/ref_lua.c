/* The Lua add-on. Its files make one translation unit, and bridge.h defines their terms. */
#include "ref_lua.h"

/* NOLINTBEGIN(bugprone-suspicious-include) */
// clang-format off
#include "ref/addons/lua/bridge.c"
#include "ref/addons/lua/gc_pressure.c"
#include "ref/addons/lua/handle.c"
#include "ref/addons/lua/cycles.c"
#include "ref/addons/lua/own_fields.c"
#include "ref/addons/lua/to_lua.c"
#include "ref/addons/lua/view.c"
#include "ref/addons/lua/from_lua.c"
#include "ref/addons/lua/method.c"
#include "ref/addons/lua/callback.c"
#include "ref/addons/lua/struct.c"
#include "ref/addons/lua/items.c"
#include "ref/addons/lua/replace_items.c"
#include "ref/addons/lua/signal.c"
#include "ref/addons/lua/container.c"
#include "ref/addons/lua/object.c"
#include "ref/addons/lua/module.c"
// clang-format on
/* NOLINTEND(bugprone-suspicious-include) */

void ref_lua_open(lua_State *L, const char *module) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bridge_of(L);
    push_module(L, module);
}

void ref__lua_push(lua_State *L, Ref *object) {
    ref__check_alive(object, "ref_lua_push");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    handle_push(L, bridge_of(L), object);
}

Ref *ref_lua_check(lua_State *L, int index, const RefClass *cls) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return handle_lend(L, index, cls);
}
