/*
 * The Lua add-on. Its parts make one translation unit, and each uses only those before it, apart
 * from the few functions that bridge.h names.
 *
 * Two facts about Lua shape every part.
 *  - An error is a longjmp. So nothing is retained or allocated across a call that can raise one,
 *    unless that call is protected.
 *  - Making a string, a table, a closure or a userdata can run finalizers, and so any script, which
 *    may change a field or finalize a handle that is on the stack. So no slot or object is
 *    remembered across a function that "collects": it is found again from its handle.
 */
#include "ref_lua.h"

#include "ref/addons/draft.h"

#include <errno.h>
#include <inttypes.h>
#include <lauxlib.h>
#include <limits.h>
#include <stdlib.h>

_Static_assert(LUA_VERSION_NUM == 504 && sizeof(lua_Integer) == sizeof(int64_t),
               "this add-on is for Lua 5.4, with 64-bit integers");

#include "ref/addons/lua/bridge.h"

/* NOLINTBEGIN(bugprone-suspicious-include) */
// clang-format off
#include "ref/addons/lua/bridge.c"
#include "ref/addons/lua/scope.c"
#include "ref/addons/lua/pace.c"
#include "ref/addons/lua/handle.c"
#include "ref/addons/lua/own_fields.c"
#include "ref/addons/lua/push.c"
#include "ref/addons/lua/view.c"
#include "ref/addons/lua/take.c"
#include "ref/addons/lua/method.c"
#include "ref/addons/lua/callback.c"
#include "ref/addons/lua/struct.c"
#include "ref/addons/lua/items.c"
#include "ref/addons/lua/refill.c"
#include "ref/addons/lua/signal.c"
#include "ref/addons/lua/container.c"
#include "ref/addons/lua/field.c"
#include "ref/addons/lua/object.c"
#include "ref/addons/lua/module.c"
// clang-format on
/* NOLINTEND(bugprone-suspicious-include) */

void ref_lua_open(lua_State *L, const char *module) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bridge_of(L);
    module_push(L, module);
    lua_warning(L, "@on", 0);
}

void ref__lua_push(lua_State *L, Ref *object) {
    ref__check_alive(object, "ref_lua_push");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    handle_push(L, bridge_of(L), object);
}

Ref *ref_lua_check(lua_State *L, int index, const RefClass *cls) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return handle_lend(L, handle_check(L, index, cls));
}
