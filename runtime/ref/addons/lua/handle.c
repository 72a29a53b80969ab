/* The one userdata of each object. */
#include "bridge.h"

#define HANDLE_WEIGHT 384 /* more than Lua has seen of a handle, since it outlives a collection */

/* Takes over a reference, unless it fails. */
static Hold *hold_new(Bridge *bridge, Ref *object) {
    Hold *hold = ref__allocate(sizeof *hold);
    if (hold) {
        hold->object = object;
        link_push(&bridge->holds, &hold->link);
    }
    return hold;
}

/* Returns the reference. */
static Ref *hold_free(Hold *hold) {
    Ref *object = hold->object;
    link_remove(&hold->link);
    ref__free(hold, sizeof *hold);
    return object;
}

static inline Handle *handle_test(lua_State *L, int index) {
    return marked_userdata(L, index, &handle_mark);
}

/* Only a finalizer or a destroy hook can come by a handle that has been finalized. */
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

/* Pushes and returns the object's handle, or pushes nothing. */
static inline Handle *handle_find(lua_State *L, const Bridge *bridge, const Ref *object) {
    shelf_get(L, bridge, SHELF_HANDLES, object);
    Handle *handle = lua_touserdata(L, -1);
    if (handle && handle->object == object) {
        return handle;
    }
    lua_pop(L, 1);
    return NULL;
}

/* Whether the collector has found it unreachable. An object's second handle is its own key. */
static bool handle_is_due(lua_State *L, const Handle *handle) {
    shelf_get(L, handle->bridge, SHELF_HANDLES, handle->object);
    shelf_get(L, handle->bridge, SHELF_HANDLES, handle);
    bool is_listed = lua_touserdata(L, -2) == handle || lua_touserdata(L, -1) == handle;
    lua_pop(L, 2);
    return !is_listed;
}

/* Returns the object, which stays alive for as long as the handle is on the stack. */
static Ref *handle_lend(lua_State *L, int index, const RefClass *cls) {
    Handle *handle = handle_check(L, index, cls);
    Ref *object = handle_object(L, handle);
    handle->is_lent = handle_is_due(L, handle);
    probe_pin(L, index, handle);
    return object;
}

static void handle_release(Handle *handle) {
    if (handle->object && !handle->bridge->closed) {
        handle->object = NULL;
        host_release(hold_free(handle->hold));
    }
}

static int handle_finalize(lua_State *L) {
    Handle *handle = lua_touserdata(L, 1);
    Bridge *bridge = handle->bridge;
    probe_notice_collection(L, bridge);
    if (!handle->object || !(handle->is_lent || bridge->spares_handles)) {
        handle_release(handle);
        return 0;
    }
    handle->is_lent = false;
    lua_getmetatable(L, 1);
    lua_setmetatable(L, 1); /* so that it is finalized again */
    const void *key = handle_find(L, bridge, handle->object) ? (void *)handle : handle->object;
    lua_settop(L, 1);
    shelf_put(L, bridge, SHELF_HANDLES, key);
    return 0;
}

/* Takes the hold out of the draft, unless a finalizer has made the object a handle meanwhile. */
static int handle_make(lua_State *L) {
    Handle *draft = lua_touserdata(L, 1);
    Bridge *bridge = draft->bridge;
    metatable_push(L, bridge, draft->object->ref__class, handle_metatable_build);
    Handle *handle = lua_newuserdatauv(L, sizeof *handle, USER_MIRROR);
    if (!handle_find(L, bridge, draft->object)) {
        *handle = *draft;
        shelf_put(L, bridge, SHELF_HANDLES, draft->object);
        lua_pushvalue(L, -2);
        lua_setmetatable(L, -2);
        draft->hold = NULL;
        bridge->debt += HANDLE_WEIGHT;
        pressure_apply(L, bridge);
    }
    return 1;
}

/* Takes over a reference, even if it raises. Collects. */
static void handle_push_owned(lua_State *L, Bridge *bridge, Ref *object) {
    Handle draft = {.object = object, .bridge = bridge};
    if (bridge->closed || !(draft.hold = hold_new(bridge, object))) {
        host_release(object);
        RAISE(L, bridge->closed ? "the state is closing" : "not enough memory");
    }
    bool made = bridge_protect(L, handle_make, 0, &draft);
    if (draft.hold) {
        host_release(hold_free(draft.hold));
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

/* Ends the call in which an owned object was made, and pushes it, or raises if it is NULL. */
static void handle_push_new(lua_State *L, Bridge *bridge, HostCall call, Ref *object) {
    host_finish(L, call, object != NULL);
    handle_push_owned(L, bridge, object);
    pressure_add_result(L, lua_touserdata(L, -1));
}
