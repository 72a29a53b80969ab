/* The bridge's life and its tables, errors, and calls into the host. */
#include "bridge.h"

/* Raises the message that is on top of the stack, after the position of the nearest script. */
RAISES static void bridge_raise(lua_State *L) {
    lua_Debug frame;
    int level = 1;
    while (lua_getstack(L, level, &frame) && lua_getinfo(L, "l", &frame) && frame.currentline < 0) {
        level++;
    }
    luaL_where(L, level);
    lua_insert(L, -2);
    lua_concat(L, 2);
    lua_error(L);
    abort();
}

RAISES static void bridge_raise_error(lua_State *L, RefError error) {
    switch (error) {
    case REF_ERROR_MEMORY:
        RAISE(L, "not enough memory");
    case REF_ERROR_HOOK:
        RAISE(L, "a hook refused");
    case REF_ERROR_ARGUMENT:
    case REF_ERROR_NONE:
        break;
    }
    RAISE(L, "an argument was refused");
}

/*
 * Calls `body` with the top `count` values, and then `data` as a light userdata. Leaves one result,
 * or leaves an error and returns false.
 */
static bool bridge_protect(lua_State *L, lua_CFunction body, int count, void *data) {
    lua_pushcfunction(L, body);
    lua_insert(L, -count - 1);
    lua_pushlightuserdata(L, data);
    return lua_pcall(L, count + 1, 1, 0) == LUA_OK;
}

/* Returns the userdata at `index` if its metatable has the mark, else NULL. */
static inline void *marked_userdata(lua_State *L, int index, const char *mark) {
    void *userdata = lua_touserdata(L, index);
    if (!userdata || !lua_getmetatable(L, index)) {
        return NULL;
    }
    bool marked = lua_rawgetp(L, -1, mark) != LUA_TNIL;
    lua_pop(L, 2);
    return marked ? userdata : NULL;
}

/* Adds a function to the table on top. */
static void add_function(lua_State *L, const char *name, lua_CFunction function) {
    lua_pushcfunction(L, function);
    lua_setfield(L, -2, name);
}

/* Returns the scratch itself, or a new userdata on the stack if that is too small. Collects. */
static inline void *scratch_get(lua_State *L, Scratch *scratch, size_t size) {
    return REF__LIKELY(size <= sizeof *scratch) ? scratch : lua_newuserdatauv(L, size, 0);
}

/* For `__pairs`: returns a closure over the first argument, a position and a key. */
static int return_iterator(lua_State *L, lua_CFunction next) {
    lua_settop(L, 1);
    *(size_t *)lua_newuserdatauv(L, sizeof(size_t), 0) = 0;
    lua_pushnil(L);
    lua_pushcclosure(L, next, 3);
    return 1;
}

/* Calls into the host */

static inline HostCall host_begin(Ref *object) {
    return (HostCall){ref__retain(object), ref_pool_push("lua")};
}

static inline void host_end(HostCall call) {
    ref__release(call.object);
    ref_pool_pop(call.pool);
}

/* Ends the call, then raises the runtime's error unless the work `succeeded`. */
static void host_finish(lua_State *L, HostCall call, bool succeeded) {
    RefError error = succeeded ? REF_ERROR_NONE : ref_last_error();
    host_end(call);
    if (!succeeded) {
        bridge_raise_error(L, error);
    }
}

static void host_release(Ref *owned) {
    host_end((HostCall){owned, ref_pool_push("lua")});
}

/* The shelf */

static void shelf_push(lua_State *L, const Bridge *bridge, Shelved table) {
    lua_pushvalue(bridge->shelf, (int)table);
    lua_xmove(bridge->shelf, L, 1);
}

/* Pushes the entry, and returns its type. */
static inline int shelf_get(lua_State *L, const Bridge *bridge, Shelved table, const void *key) {
    int type = lua_rawgetp(bridge->shelf, (int)table, key);
    lua_xmove(bridge->shelf, L, 1);
    return type;
}

/* Stores the value on top, and leaves it there. It never collects, but a new key may raise. */
static void shelf_put(lua_State *L, const Bridge *bridge, Shelved table, const void *key) {
    shelf_push(L, bridge, table);
    lua_pushvalue(L, -2);
    lua_rawsetp(L, -2, key);
    lua_pop(L, 1);
}

/* This is safe wherever an object can die. */
static void shelf_remove(const Bridge *bridge, Shelved table, const void *key) {
    if (lua_rawgetp(bridge->shelf, (int)table, key) != LUA_TNIL) {
        lua_pushnil(bridge->shelf);
        lua_rawsetp(bridge->shelf, (int)table, key);
    }
    lua_pop(bridge->shelf, 1);
}

/* Pushes the metatable for `key`, which `build` pushes the first time. Collects. */
static inline void metatable_push(lua_State *L, Bridge *bridge, const void *key,
                                  void (*build)(lua_State *, const void *)) {
    if (shelf_get(L, bridge, SHELF_METATABLES, key) == LUA_TNIL) {
        lua_pop(L, 1);
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        build(L, key);
        shelf_put(L, bridge, SHELF_METATABLES, key);
    }
}

/* Scripts cannot get at this metatable, so its functions can trust their first argument. */
static void metatable_new(lua_State *L, const char *name, const char *mark) {
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__name");
    lua_setfield(L, -2, "__metatable");
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, mark);
}

/* Opening and closing */

static int bridge_close(lua_State *L) {
    Bridge *bridge = lua_touserdata(L, 1);
    lua_State *shelf = bridge->shelf;
    bridge->closed = true;
    for (Link *link = bridge->relays; link; link = link->next) {
        Relay *relay = (Relay *)(void *)((char *)link - offsetof(Relay, link));
        relay->bridge = NULL;
        shelf_remove(bridge, SHELF_ATTACHED, relay);
    }
    for (lua_pushnil(shelf); lua_next(shelf, SHELF_ATTACHED); lua_pop(shelf, 1)) {
        ref__unwatch(lua_touserdata(shelf, -2), own_fields_forget, bridge);
    }
    while (bridge->holds) {
        ref__release(hold_free((Hold *)bridge->holds));
    }
    return 0;
}

static void shelf_push_new(lua_State *L) {
    static const char *const modes[SHELF_WEAK_VALUES] = {
        [SHELF_HANDLES] = "v", [SHELF_LOOSE] = "v", [SHELF_PROBED] = "k"};
    lua_State *shelf = lua_newthread(L);
    for (int table = SHELF_HANDLES; table < SHELF_WEAK_VALUES; table++) {
        lua_newtable(L);
        lua_newtable(L);
        lua_pushstring(L, modes[table]);
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
        lua_xmove(L, shelf, 1);
    }
    lua_getmetatable(shelf, SHELF_HANDLES);
}

static Bridge *bridge_find(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &bridge_key);
    Bridge *bridge = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return bridge;
}

/* A finalizer cannot make the bridge: the state may be closing, and would never finalize it. */
static void bridge_open(lua_State *L) {
    if (lua_gc(L, LUA_GCISRUNNING) < 0) {
        RAISE(L, "a finalizer cannot be the first to use objects");
    }
    Bridge *bridge = lua_newuserdatauv(L, sizeof *bridge, 1);
    shelf_push_new(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    *bridge = (Bridge){.main = lua_tothread(L, -1), .shelf = lua_tothread(L, -2)};
    lua_pop(L, 1);
    lua_setiuservalue(L, -2, 1);
    lua_newtable(L);
    add_function(L, "__gc", bridge_close);
    lua_setmetatable(L, -2);
    lua_pushcfunction(L, canary_make);
    lua_pushvalue(L, -2);
    lua_call(L, 1, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &bridge_key);
}

/* Collects, but only on a state's first use, when no script has any object. */
static Bridge *bridge_of(lua_State *L) {
    if (!bridge_find(L)) {
        bridge_open(L);
    }
    return bridge_find(L);
}
