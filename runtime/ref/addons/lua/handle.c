/* The one userdata of each object. */

static inline Handle *handle_test(lua_State *L, int index) {
    return marked_userdata(L, index, &handle_mark);
}

/* Only a script's own finalizer can come by a handle that has been finalized. */
static inline Ref *handle_object(lua_State *L, const Handle *handle) {
    if (!REF__LIKELY(handle->object && !handle->bridge->closed)) {
        RAISE(L, "the object's handle has been finalized");
    }
    return handle->object;
}

static Handle *handle_check(lua_State *L, int index, const RefClass *cls) {
    Handle *handle = handle_test(L, index);
    if (!handle || (cls && !ref__class_is_a(handle_object(L, handle)->ref__class, cls))) {
        luaL_typeerror(L, index, cls ? cls->name : "object");
        abort();
    }
    return handle;
}

/* Pushes the object's handle and gives it, or pushes nothing. */
static inline Handle *handle_find(lua_State *L, const Bridge *bridge, const Ref *object) {
    shelf_get(L, bridge, HANDLES, object);
    Handle *handle = lua_touserdata(L, -1);
    if (handle && handle->object == object) {
        return handle;
    }
    lua_pop(L, 1);
    return NULL;
}

/* The object, which stays alive for as long as the handle is on the stack. */
static Ref *handle_lend(lua_State *L, Handle *handle) {
    Ref *object = handle_object(L, handle);
    const Handle *listed = handle_find(L, handle->bridge, object);
    lua_pop(L, listed ? 1 : 0);
    handle->reprieved = listed != handle;
    return object;
}

static int handle_finalize(lua_State *L) {
    Handle *handle = lua_touserdata(L, 1);
    if (handle->reprieved) {
        handle->reprieved = false;
        lua_getmetatable(L, 1);
        lua_setmetatable(L, 1);
    } else if (handle->object && !handle->bridge->closed) {
        handle->object = NULL;
        release_in_scope(hold_free(handle->hold));
    }
    return 0;
}

/* Takes the hold out of the draft, unless a finalizer has made the object a handle meanwhile. */
static int handle_make(lua_State *L) {
    Handle *draft = lua_touserdata(L, 1);
    Bridge *bridge = draft->bridge;
    metatable_push(L, bridge, draft->object->ref__class, object_metatable_build);
    Handle *handle = lua_newuserdatauv(L, sizeof *handle, 0);
    if (!handle_find(L, bridge, draft->object)) {
        *handle = *draft;
        shelf_put(L, bridge, HANDLES, draft->object);
        lua_pushvalue(L, -2);
        lua_setmetatable(L, -2);
        draft->hold = NULL;
        bridge->debt += HANDLE_WEIGHT;
        pace_pay(L, bridge);
    }
    return 1;
}

/* Takes over a reference, even if it raises. Collects. */
static void handle_push_owned(lua_State *L, Bridge *bridge, Ref *object) {
    Handle draft = {.object = object, .bridge = bridge};
    if (bridge->closed || !(draft.hold = hold_new(bridge, object))) {
        release_in_scope(object);
        RAISE(L, bridge->closed ? "the state is closing" : "not enough memory");
    }
    bool made = protect(L, handle_make, &draft);
    if (draft.hold) {
        release_in_scope(hold_free(draft.hold));
    }
    if (!made) {
        lua_error(L);
    }
}

/* The object may be NULL, dying, or the dead target of a weak reference. Collects. */
static inline void handle_push(lua_State *L, Bridge *bridge, Ref *object) {
    if (object && !bridge->closed && handle_find(L, bridge, object)) {
        return;
    }
    if (ref__try_retain(object)) {
        handle_push_owned(L, bridge, object);
    } else {
        lua_pushnil(L);
    }
}

/* Ends the scope in which an owned object was made, and pushes it, or raises if it is NULL. */
static int handle_return_new(lua_State *L, Bridge *bridge, Scope scope, Ref *object) {
    scope_finish(L, scope, object != NULL);
    handle_push_owned(L, bridge, object);
    pace_result(L, lua_touserdata(L, -1));
    return 1;
}
