/* The fields that a script adds to an object. They belong to the object, and outlast its handle. */
#include "bridge.h"

/* Pushes their table and returns true, or pushes nil. */
static bool own_fields_find(lua_State *L, const Handle *handle) {
    return attachment_push(L, handle->bridge, handle_object(L, handle));
}

/* The watcher of an object that has some. */
static void own_fields_forget(Ref *object, void *bridge) {
    shelf_remove(bridge, SHELF_ATTACHED, object);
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
        lua_remove(L, -2); /* it has one already */
        return;
    }
    lua_pop(L, 1);
    Ref *object = handle->object;
    shelf_put(L, bridge, SHELF_ATTACHED, object);
    if (!ref__watch(object, own_fields_forget, bridge)) {
        own_fields_forget(object, bridge);
        bridge_raise_error(L, ref_last_error());
    }
    bridge->has_own_fields = true;
    pressure_add_attachment(L, bridge);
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

/* Copying them to a clone */

/* The objects that a clone copied, and their copies. It holds a reference to each of both. */
typedef struct Twins {
    Bridge *bridge;
    bool is_deep;
    Ref__Numbering sources;
    Ref__Buffer copies;
} Twins;

static Ref *twins_copy(const Twins *twins, size_t number) {
    return ((Ref **)twins->copies.data)[number];
}

/* Returns false if memory ran out. */
static bool twins_add(Twins *twins, Ref *source, Ref *copy) {
    if (!source || !copy || source == copy || source->ref__class != copy->ref__class ||
        ref__numbering_find(&twins->sources, source) != REF__NO_NUMBER) {
        return true;
    }
    if (!ref__buffer_reserve(&twins->copies, sizeof(Ref *)) ||
        ref__numbering_add(&twins->sources, source) == REF__NO_NUMBER) {
        return false;
    }
    ref__retain(source);
    ref__retain(copy);
    return ref__buffer_push(&twins->copies, (const void *)&copy, sizeof(Ref *));
}

/* Pairs the children by position. A field that was reset, or that a hook resized, has no pairs. */
static bool twins_add_children(Twins *twins, const Ref *source, const Ref *copy) {
    for (size_t i = 0; i < source->ref__class->field_count; i++) {
        const Ref__Field *field = ref__field_at(source->ref__class, i);
        bool is_copied = field->item->kind == REF__OBJECT && field->policy == REF__DEEP &&
                         ref__field_count(field, source) == ref__field_count(field, copy);
        for (Ref__Items from = {0}, to = {0}; is_copied && ref__field_next(field, source, &from) &&
                                              ref__field_next(field, copy, &to);) {
            if (!twins_add(twins, ref__load_object(from.item), ref__load_object(to.item))) {
                return false;
            }
        }
    }
    return true;
}

/* Where twins_copy_fields() keeps each table's copy, and the tables that are yet to be copied. */
enum { AT_TABLE_COPIES = 2, AT_TABLE_QUEUE };

/* Pops a table and its new copy, and queues the pair to be filled. */
static void twins_queue(lua_State *L) {
    lua_pushvalue(L, -2);
    lua_rawseti(L, AT_TABLE_QUEUE, (lua_Integer)lua_rawlen(L, AT_TABLE_QUEUE) + 1);
    lua_rawset(L, AT_TABLE_COPIES);
}

/* Pushes what the clone gets for the value at `index`. Collects. */
static void twins_push_value(lua_State *L, const Twins *twins, int index) {
    const Handle *handle = twins->is_deep ? handle_test(L, index) : NULL;
    size_t number = handle ? ref__numbering_find(&twins->sources, handle->object) : REF__NO_NUMBER;
    if (number != REF__NO_NUMBER) {
        handle_push(L, twins->bridge, twins_copy(twins, number));
        return;
    }
    lua_pushvalue(L, index);
    if (twins->is_deep && lua_istable(L, index) && lua_rawget(L, AT_TABLE_COPIES) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        if (lua_getmetatable(L, index)) {
            lua_setmetatable(L, -2);
        }
        lua_pushvalue(L, index);
        lua_pushvalue(L, -2);
        twins_queue(L);
    }
}

static int twins_copy_fields(lua_State *L) {
    const Twins *twins = lua_touserdata(L, 1);
    lua_newtable(L);
    lua_newtable(L);
    for (size_t i = 0; i < ref__numbering_count(&twins->sources); i++) {
        if (attachment_push(L, twins->bridge, ref__numbering_at(&twins->sources, i))) {
            handle_push(L, twins->bridge, twins_copy(twins, i));
            own_fields_add(L, lua_touserdata(L, -1));
            lua_remove(L, -2);
            twins_queue(L);
        }
        lua_settop(L, AT_TABLE_QUEUE);
    }
    for (lua_Integer i = 1; lua_rawgeti(L, AT_TABLE_QUEUE, i) != LUA_TNIL; i++) {
        int source = lua_gettop(L);
        lua_pushvalue(L, source);
        lua_rawget(L, AT_TABLE_COPIES);
        for (lua_pushnil(L); lua_next(L, source); lua_pop(L, 1)) {
            twins_push_value(L, twins, source + 2);
            twins_push_value(L, twins, source + 3);
            lua_rawset(L, source + 1);
        }
        lua_settop(L, AT_TABLE_QUEUE);
    }
    return 0;
}

/* Gives a new copy the source's own fields. If it `is_deep`, so it does for each of its parts. */
static void own_fields_copy(lua_State *L, const Handle *source, const Handle *copy, bool is_deep) {
    Twins twins = {.bridge = source->bridge, .is_deep = is_deep};
    if (!twins.bridge->has_own_fields) {
        return;
    }
    bool paired = twins_add(&twins, handle_object(L, source), handle_object(L, copy));
    for (size_t i = 0; paired && is_deep && i < ref__numbering_count(&twins.sources); i++) {
        paired =
            twins_add_children(&twins, ref__numbering_at(&twins.sources, i), twins_copy(&twins, i));
    }
    bool raised = paired && !bridge_protect(L, twins_copy_fields, 0, &twins);
    HostCall call = host_begin(NULL);
    for (size_t i = 0; i < ref__numbering_count(&twins.sources); i++) {
        ref__release(ref__numbering_at(&twins.sources, i));
        ref__release(twins_copy(&twins, i));
    }
    ref__numbering_free(&twins.sources);
    ref__buffer_free(&twins.copies);
    host_finish(L, call, paired || ref__fail(REF_ERROR_MEMORY));
    if (raised) {
        lua_error(L);
    }
    lua_pop(L, 1);
}
