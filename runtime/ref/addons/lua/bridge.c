/* The bridge's life, its tables, and errors. */

/* Their addresses are keys: in the registry, and in the metatables of handles and of views. */
static const char bridge_key, handle_mark, struct_mark, container_mark;

#define RAISES _Noreturn __attribute__((__cold__))

/* Raises the message that is on top of the stack, after the script's position. */
RAISES static void raise_top(lua_State *L) {
    luaL_error(L, "%s", lua_tostring(L, -1));
    abort();
}

#define RAISE(L, ...) (lua_pushfstring((L), __VA_ARGS__), raise_top(L))

RAISES static void raise_failure(lua_State *L, RefError error) {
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

/* Calls `body` with a light userdata. It leaves one result, or an error, which makes this false. */
static bool protect(lua_State *L, lua_CFunction body, void *data) {
    lua_pushcfunction(L, body);
    lua_pushlightuserdata(L, data);
    return lua_pcall(L, 1, 1, 0) == LUA_OK;
}

/* The userdata at `index` if its metatable has the mark, else NULL. */
static inline void *marked_userdata(lua_State *L, int index, const char *mark) {
    void *userdata = lua_touserdata(L, index);
    if (!userdata || !lua_getmetatable(L, index)) {
        return NULL;
    }
    bool marked = lua_rawgetp(L, -1, mark) != LUA_TNIL;
    lua_pop(L, 2);
    return marked ? userdata : NULL;
}

/* Adds to the table on top. */
static void function_add(lua_State *L, const char *name, lua_CFunction function) {
    lua_pushcfunction(L, function);
    lua_setfield(L, -2, name);
}

/* The shelf */

/* Pushes the entry, and gives its type. */
static inline int shelf_get(lua_State *L, const Bridge *bridge, Shelved table, const void *key) {
    int type = lua_rawgetp(bridge->shelf, (int)table, key);
    lua_xmove(bridge->shelf, L, 1);
    return type;
}

/* Stores the value on top of the stack, and leaves it there. It may raise, but never collects. */
static void shelf_put(lua_State *L, const Bridge *bridge, Shelved table, const void *key) {
    lua_pushvalue(bridge->shelf, (int)table);
    lua_xmove(bridge->shelf, L, 1);
    lua_pushvalue(L, -2);
    lua_rawsetp(L, -2, key);
    lua_pop(L, 1);
}

/* Safe wherever an object can die. */
static void shelf_remove(const Bridge *bridge, Shelved table, const void *key) {
    if (lua_rawgetp(bridge->shelf, (int)table, key) != LUA_TNIL) {
        lua_pushnil(bridge->shelf);
        lua_rawsetp(bridge->shelf, (int)table, key);
    }
    lua_pop(bridge->shelf, 1);
}

/* Metatables */

/* Pushes the metatable for `key`, which `build` pushes the first time. */
static inline void metatable_push(lua_State *L, Bridge *bridge, const void *key,
                                  void (*build)(lua_State *, const void *)) {
    if (shelf_get(L, bridge, METATABLES, key) == LUA_TNIL) {
        lua_pop(L, 1);
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        build(L, key);
        shelf_put(L, bridge, METATABLES, key);
    }
}

/* Scripts cannot get at it, so its functions can trust their first argument. */
static void metatable_new(lua_State *L, const char *name, const char *mark) {
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__name");
    lua_setfield(L, -2, "__metatable");
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, mark);
}

/* Holds */

/* Takes over a reference, unless it fails. */
static Hold *hold_new(Bridge *bridge, Ref *object) {
    Hold *hold = ref__allocate(sizeof *hold);
    if (hold) {
        hold->object = object;
        link_push(&bridge->holds, &hold->link);
    }
    return hold;
}

/* Gives the reference back. */
static Ref *hold_free(Hold *hold) {
    Ref *object = hold->object;
    link_remove(&hold->link);
    ref__free(hold, sizeof *hold);
    return object;
}

/* Opening and closing */

/* The watcher of an object that has fields of a script's own. */
static void bridge_forget(Ref *object, void *bridge) {
    shelf_remove(bridge, OWN_FIELDS, object);
}

static int bridge_close(lua_State *L) {
    Bridge *bridge = lua_touserdata(L, 1);
    lua_State *shelf = bridge->shelf;
    bridge->closed = true;
    for (Link *link = bridge->relays; link; link = link->next) {
        ((Relay *)(void *)((char *)link - offsetof(Relay, link)))->bridge = NULL;
    }
    for (lua_pushnil(shelf); lua_next(shelf, OWN_FIELDS); lua_pop(shelf, 1)) {
        ref__unwatch(lua_touserdata(shelf, -2), bridge_forget, bridge);
    }
    while (bridge->holds) {
        ref__release(hold_free((Hold *)bridge->holds));
    }
    return 0;
}

static void shelf_push_new(lua_State *L) {
    lua_State *shelf = lua_newthread(L);
    for (int table = HANDLES; table <= LAST_SHELVED; table++) {
        lua_newtable(L);
        if (table == HANDLES) {
            lua_newtable(L);
            lua_pushliteral(L, "v");
            lua_setfield(L, -2, "__mode");
            lua_setmetatable(L, -2);
        }
        lua_xmove(L, shelf, 1);
    }
}

static Bridge *bridge_find(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &bridge_key);
    Bridge *bridge = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return bridge;
}

/* A finalizer cannot make it: the state may be closing, and would then never finalize it. */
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
    function_add(L, "__gc", bridge_close);
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &bridge_key);
}

/* Collects, but only on a state's first use, when no script has any object. */
static Bridge *bridge_of(lua_State *L) {
    Bridge *bridge = bridge_find(L);
    if (!bridge) {
        bridge_open(L);
        bridge = bridge_find(L);
    }
    return bridge;
}
