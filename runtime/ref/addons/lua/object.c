/* What a handle does. The closures' upvalue maps each name to a field or a function. */
#include "bridge.h"

/* Fields */

/* `self` is where the handle is. An absent optional, or another case, is nil. Collects. */
REF__ALWAYS_INLINE void handle_push_field(lua_State *L, Handle *handle, int self,
                                          const Ref__Field *field) {
    const Ref *object = handle_object(L, handle);
    if (field->item->kind == REF__EXTERN) {
        refuse_extern(L, field);
    }
    if (!ref__is_container(field) && !ref__field_slot(field, object)) {
        lua_pushnil(L);
    } else if (field_has_view(field)) {
        view_push_field(L, self, handle, NULL, field);
    } else {
        push_slot(L, handle->bridge, field->item, ref__field_address(field, object));
    }
}

static inline bool is_always_there(const Ref__Field *field) {
    return field->shape == REF__SINGLE && !field->presence;
}

/* The value is argument 3. */
static void handle_set_field(lua_State *L, const Handle *handle, const Ref__Field *field) {
    if (field->shape == REF__SIGNAL) {
        refuse_signal(L, field);
    }
    if (field->shape == REF__LIST || ref__is_table(field)) {
        items_gather(L, 3, field);
        items_replace(L, handle, field, 3, NULL);
        return;
    }
    Scratch scratch;
    Ref__Value value = take_whole(L, 3, field, &scratch);
    Ref *object = handle_object(L, handle);
    const Ref__Field *replaced =
        field->shape == REF__CASE ? &object->ref__class->fields[ref__union_case(object)] : field;
    if (field_has_view(replaced)) {
        lua_pushlightuserdata(L, (void *)replaced);
        view_detach(L, 1, replaced == field ? 3 : 0);
    }
    if (field->item->kind == REF__STRUCT && is_always_there(field) && !ref__is_recorded(object)) {
        memcpy(ref__field_address(field, object), value.data, field->item->size);
        return;
    }
    Ref__Place place = ref__place_of(object, field);
    bridge_edit(L, handle->bridge, &place, REF__EDIT_SET, &value);
}

/* Operators */

/* In a container's wrapper, a key that is not a name is the container's. */
static bool handle_indexes_container(lua_State *L) {
    return lua_type(L, 2) != LUA_TSTRING && view_of_container(L, 1);
}

/* A name that the schema lacks is an own field, or else something that a script added to a type. */
static int handle_index_other(lua_State *L) {
    if (handle_indexes_container(L)) {
        return container_read(L);
    }
    const Handle *handle = lua_touserdata(L, 1);
    if (own_fields_find(L, handle)) {
        lua_pushvalue(L, 2);
        if (lua_rawget(L, -2) != LUA_TNIL) {
            return 1;
        }
    }
    return type_return_added(L, handle->bridge, handle->object->ref__class);
}

static int handle_index(lua_State *L) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TLIGHTUSERDATA) {
        handle_push_field(L, lua_touserdata(L, 1), 1, lua_touserdata(L, 3));
    } else if (type == LUA_TNIL) {
        return handle_index_other(L);
    }
    return 1;
}

static int handle_newindex_other(lua_State *L) {
    if (!lua_isnil(L, -1)) {
        RAISE(L, "'%s' is a method", lua_tostring(L, 2));
    }
    return handle_indexes_container(L) ? container_write(L)
                                       : own_field_set(L, lua_touserdata(L, 1));
}

static int handle_newindex(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TLIGHTUSERDATA) {
        return handle_newindex_other(L);
    }
    const Handle *handle = lua_touserdata(L, 1);
    const Ref__Field *field = lua_touserdata(L, 4);
    Ref *object = handle_object(L, handle);
    require_writable(L, field);
    if (!is_always_there(field) ||
        !bridge_store(L, handle, field, ref__field_address(field, object))) {
        handle_set_field(L, handle, field);
    }
    return 0;
}

/* The schema's fields that have a value, then the script's own. The third upvalue is a key. */
static int handle_next(lua_State *L) {
    Handle *handle = lua_touserdata(L, lua_upvalueindex(1));
    size_t *position = lua_touserdata(L, lua_upvalueindex(2));
    const RefClass *cls = handle_object(L, handle)->ref__class;
    while (*position < ref__visible_field_count(cls)) {
        const Ref__Field *field = ref__field_at(cls, (*position)++);
        if (field->item->kind != REF__EXTERN) {
            lua_pushstring(L, field->name);
            handle_push_field(L, handle, lua_upvalueindex(1), field);
            if (!lua_isnil(L, -1)) {
                return 2;
            }
            lua_pop(L, 2);
        }
    }
    bool has_own = own_fields_find(L, handle);
    lua_pushvalue(L, lua_upvalueindex(3));
    if (!has_own || !lua_next(L, -2)) {
        return 0;
    }
    lua_copy(L, -2, lua_upvalueindex(3));
    return 2;
}

static int handle_pairs(lua_State *L) {
    return return_iterator(L, handle_next);
}

/* A finalizer may hold an object's old handle while it has a new one. */
static int handle_is_same(lua_State *L) {
    const Handle *a = handle_test(L, 1);
    const Handle *b = handle_test(L, 2);
    lua_pushboolean(L, a && b && a->object && a->object == b->object);
    return 1;
}

/* The methods of every object, and of a union. A schema's names come before them. */

static int handle_clone(lua_State *L) {
    const Handle *handle = handle_check(L, 1, NULL);
    HostCall call = host_begin(handle_object(L, handle));
    handle_push_new(L, handle->bridge, call, ref__new_clone(call.object));
    own_fields_copy(L, handle, lua_touserdata(L, -1), true);
    return 1;
}

static int handle_copy(lua_State *L) {
    const Handle *handle = handle_check(L, 1, NULL);
    HostCall call = host_begin(handle_object(L, handle));
    handle_push_new(L, handle->bridge, call, ref__retain(ref__copy(call.object)));
    own_fields_copy(L, handle, lua_touserdata(L, -1), false);
    return 1;
}

static int handle_equal(lua_State *L) {
    const Ref *a = handle_object(L, handle_check(L, 1, NULL));
    const Ref *b = lua_isnil(L, 2) ? NULL : handle_object(L, handle_check(L, 2, NULL));
    ref__fail(REF_ERROR_NONE);
    bool equal = ref__equal(a, b);
    if (!equal && ref_last_error() == REF_ERROR_MEMORY) {
        bridge_raise_error(L, REF_ERROR_MEMORY);
    }
    lua_pushboolean(L, equal);
    return 1;
}

static int handle_case(lua_State *L) {
    const Ref *object = handle_object(L, handle_check(L, 1, NULL));
    luaL_argexpected(L, object->ref__class->flags & REF__UNION, 1, "union");
    lua_pushstring(L, object->ref__class->fields[ref__union_case(object)].name);
    return 1;
}

/* Pushes the table of a class's fields and methods. Later names replace earlier ones. */
static void handle_push_members(lua_State *L, const RefClass *cls, int metatable) {
    lua_newtable(L);
    add_function(L, "clone", handle_clone);
    add_function(L, "copy", handle_copy);
    add_function(L, "equal", handle_equal);
    if (cls->flags & REF__UNION) {
        add_function(L, "case", handle_case);
    }
    if (ref__wraps_container(cls)) {
        add_verbs(L, cls->fields->shape);
    }
    add_methods(L, cls, metatable);
    for (size_t i = 0; i < ref__visible_field_count(cls); i++) {
        lua_pushlightuserdata(L, (void *)ref__field_at(cls, i));
        lua_setfield(L, -2, ref__field_at(cls, i)->name);
    }
}

/* The metatable also has the table of members, under the class's address. */
static void handle_metatable_build(lua_State *L, const void *key) {
    static const luaL_Reg events[] = {
        {"__index", handle_index}, {"__newindex", handle_newindex}, {NULL, NULL}};
    const RefClass *cls = key;
    metatable_new(L, cls->name, &handle_mark);
    add_function(L, "__gc", handle_finalize);
    add_function(L, "__eq", handle_is_same);
    add_function(L, "__pairs", ref__wraps_container(cls) ? container_pairs : handle_pairs);
    if (ref__wraps_container(cls)) {
        add_function(L, "__len", verb_count);
    }
    handle_push_members(L, cls, lua_gettop(L));
    lua_pushvalue(L, -1);
    lua_rawsetp(L, -3, cls);
    if (cls->flags & REF__CALLBACK) {
        lua_getfield(L, -1, "call");
        lua_setfield(L, -3, "__call");
    }
    luaL_setfuncs(L, events, 1);
}
