/* The fields that a script adds to an object. They belong to the object, and outlast its handle. */

/* Pushes their table and gives true, or pushes nil. */
static bool own_fields_find(lua_State *L, const Handle *handle) {
    return shelf_get(L, handle->bridge, OWN_FIELDS, handle_object(L, handle)) != LUA_TNIL;
}

/* Pushes their table. A shared object could die on another thread, so its table holds it. */
static void own_fields_add(lua_State *L, const Handle *handle) {
    Bridge *bridge = handle->bridge;
    lua_newtable(L);
    if (ref__load_count(handle_object(L, handle)) & REF__SHARED) {
        lua_newtable(L);
        handle_push(L, bridge, handle_object(L, handle));
        lua_rawseti(L, -2, 1);
        lua_setmetatable(L, -2);
    }
    if (own_fields_find(L, handle)) {
        return; /* a finalizer has just added one */
    }
    lua_pop(L, 1);
    Ref *object = handle->object;
    shelf_put(L, bridge, OWN_FIELDS, object);
    if (!ref__watch(object, bridge_forget, bridge)) {
        shelf_remove(bridge, OWN_FIELDS, object);
        raise_failure(L, ref_last_error());
    }
    pace_anchor(L, bridge);
}

/* For `__index`. */
static int own_field_get(lua_State *L, const Handle *handle) {
    if (own_fields_find(L, handle)) {
        lua_pushvalue(L, 2);
        lua_rawget(L, -2);
    }
    return 1;
}

/* For `__newindex`. */
static int own_field_set(lua_State *L, const Handle *handle) {
    if (!own_fields_find(L, handle)) {
        if (lua_isnil(L, 3)) {
            return 0;
        }
        own_fields_add(L, handle);
    }
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3);
    lua_rawset(L, -3);
    return 0;
}
