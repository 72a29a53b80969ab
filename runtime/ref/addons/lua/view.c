/*
 * Views of structs and containers.
 *
 * A view reads and writes the object itself, so `node.position.x = 3` works. But a swap, table.sort
 * and table.remove use what they read after they have overwritten its place. So each place has one
 * view, listed weakly in its parent, and before a script overwrites the place, that view is
 * *detached*: it keeps the old value, and refuses writes, which could no longer reach the object.
 *
 * A *name* is what a view is listed under: its field as a light userdata, its index, or its key.
 */
#include "bridge.h"

static inline View *view_test(lua_State *L, int index) {
    return marked_userdata(L, index, &view_mark);
}

/* The room for a detached struct or array, which follows the view in its userdata. */
static size_t view_copy_size(const View *view) {
    const Ref__Field *field = view->field;
    bool is_array = field->shape == REF__ARRAY;
    return field->item->size * (!view->is_container ? 1 : is_array ? field->length : 0);
}

/* Returns the slot of a map's item or of a set's member, or NULL. */
static inline void *view_slot_of(void *table, const Ref__Value *key) {
    Ref__Argument argument = {.string = key->string};
    if (key->kind != REF__STRING) {
        ref__value_to_argument(key, &argument);
    }
    return ref__table_find(*(Ref__Table **)table, &argument);
}

/* Returns the slot of a list's or an array's item, or NULL. */
static inline void *view_slot_at(const Ref__Field *field, void *storage, size_t index) {
    size_t size = field->item->size;
    if (field->shape == REF__LIST) {
        return ref__list_at(storage, index, size);
    }
    return index < field->length ? (char *)storage + (index * size) : NULL;
}

static void *view_find_nested(lua_State *L, const View *view);

/* Returns the struct's address or the container's storage, or NULL if it is gone. */
static inline void *view_find(lua_State *L, const View *view) {
    const Ref__Field *field = view->field;
    if (view->is_detached) {
        return view_copy_size(view) ? (void *)(view + 1) : NULL;
    }
    if (!view->parent) {
        const Ref *object = handle_object(L, view->handle);
        return view->is_container ? ref__field_address(field, object)
                                  : ref__field_slot(field, object);
    }
    return view_find_nested(L, view);
}

static void *view_find_nested(lua_State *L, const View *view) {
    if (view->key_handle) {
        handle_object(L, view->key_handle); /* or the key might be dead */
    }
    void *outer = view_find(L, view->parent);
    if (!outer || !view->parent->is_container) {
        return outer ? ref__field_address(view->field, outer) : NULL;
    }
    return view->field->shape == REF__MAP ? view_slot_of(outer, &view->key)
                                          : view_slot_at(view->field, outer, view->index);
}

RAISES static void refuse_detached(lua_State *L, const Ref__Field *field) {
    RAISE(L, "this is an old value of '%s', which has been replaced since: read it again",
          field->name);
}

static inline void *view_slot(lua_State *L, const View *view) {
    void *slot = view_find(L, view);
    if (REF__LIKELY(slot)) {
        return slot;
    }
    if (view->is_detached) {
        refuse_detached(L, view->field);
    }
    RAISE(L, "'%s' no longer has this %s", view->field->name, view->field->item->name);
}

static inline void require_writable(lua_State *L, const Ref__Field *field) {
    if (field->flags & REF__READONLY) {
        RAISE(L, "'%s' is readonly", field->name);
    }
}

/* Like view_slot(), but it raises unless the view may be written to. */
static inline void *view_slot_to_edit(lua_State *L, const View *view) {
    const View *root = view;
    while (root->parent && !root->is_detached) {
        root = root->parent;
    }
    if (root->is_detached) {
        refuse_detached(L, view->field);
    }
    require_writable(L, root->field);
    return view_slot(L, view);
}

/* For a view whose slot has just been found, and that is not within a detached one. */
static Ref__Place view_place(const View *view) {
    if (!view->parent) {
        return ref__place_of(view->handle->object, view->field);
    }
    Ref__Place place = view_place(view->parent);
    if (!view->parent->is_container) {
        ref__place_to_member(&place, view->field);
    } else if (view->field->shape == REF__MAP) {
        ref__place_to_key(&place, &view->key);
    } else {
        ref__place_to_index(&place, view->index);
    }
    return place;
}

/* Pushes the view that the parent lists under the name on top, or nil, and returns it. */
static View *view_listed(lua_State *L, int parent) {
    if (lua_getiuservalue(L, parent, USER_VIEWS) == LUA_TNIL) {
        return NULL;
    }
    lua_pushvalue(L, -2);
    lua_rawget(L, -2);
    lua_replace(L, -2);
    return lua_touserdata(L, -1);
}

/* Replaces the name on top with its view, made like `model` if there is none. Collects. */
static void view_push(lua_State *L, int parent, const View *model) {
    Bridge *bridge = model->handle->bridge;
    int name = lua_gettop(L);
    if (!view_listed(L, parent)) {
        bool has_key = !model->is_container && model->field->shape == REF__MAP;
        int user_values = has_key || model->is_container ? USER_KEY : USER_PARENT;
        *(View *)lua_newuserdatauv(L, sizeof *model + view_copy_size(model), user_values) = *model;
        if (model->is_container) {
            container_metatable_push(L, bridge, model->field->shape);
        } else {
            metatable_push(L, bridge, model->field->item, struct_metatable_build);
        }
        lua_setmetatable(L, -2);
        lua_pushvalue(L, parent);
        lua_setiuservalue(L, -2, USER_PARENT);
        if (has_key) {
            lua_pushvalue(L, name);
            lua_setiuservalue(L, -2, USER_KEY);
        }
        if (lua_getiuservalue(L, parent, USER_VIEWS) == LUA_TNIL) {
            lua_createtable(L, 0, 1);
            shelf_push(L, bridge, SHELF_WEAK_VALUES);
            lua_setmetatable(L, -2);
            lua_pushvalue(L, -1);
            lua_setiuservalue(L, parent, USER_VIEWS);
        }
        lua_pushvalue(L, name);
        lua_pushvalue(L, name + 2);
        lua_rawset(L, -3);
        lua_settop(L, name + 2);
    }
    lua_replace(L, name);
    lua_settop(L, name);
}

/* Pushes the view of an object's field, or of a struct's member if `outer` is that struct. */
static void view_push_field(lua_State *L, int parent, Handle *handle, const View *outer,
                            const Ref__Field *field) {
    lua_pushlightuserdata(L, (void *)field);
    view_push(L, parent, &(View){handle, outer, field, .is_container = ref__is_container(field)});
}

/* For a struct or an array. One whose place is gone has no value to keep. */
static void view_keep_value(lua_State *L, View *view) {
    const void *slot = view->is_detached ? NULL : view_find(L, view);
    if (slot) {
        memcpy(view + 1, slot, view_copy_size(view));
        view->is_detached = true;
    }
}

/* Detaches the views of all of a container's items. */
static void view_detach_items(lua_State *L, int container) {
    if (lua_getiuservalue(L, container, USER_VIEWS) != LUA_TNIL) {
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
            view_keep_value(L, lua_touserdata(L, -1));
        }
        lua_pushnil(L);
        lua_setiuservalue(L, container, USER_VIEWS);
    }
    lua_pop(L, 1);
}

/*
 * Pops a name, and detaches its view, unless that is the value at `stored`, which is being put back
 * in its own place. `stored` may be 0. Collects only for a list, a set or a map.
 */
static void view_detach(lua_State *L, int parent, int stored) {
    int name = lua_gettop(L);
    View *view = view_listed(L, parent);
    if (view && !(stored && lua_rawequal(L, stored, -1))) {
        if (view_copy_size(view)) {
            view_keep_value(L, view);
        } else {
            items_gather(L, name + 1, view->field);
            lua_setiuservalue(L, name + 1, USER_OLD_ITEMS);
            view_detach_items(L, name + 1);
            view->is_detached = true;
        }
        lua_getiuservalue(L, parent, USER_VIEWS);
        lua_pushvalue(L, name);
        lua_pushnil(L);
        lua_rawset(L, -3);
    }
    lua_settop(L, name - 1);
}

/* Detaches the views of a list's items from `index` on, which are about to move. */
static void view_detach_from(lua_State *L, int list, size_t index) {
    for (View *view = lua_touserdata(L, list); view->index > index; view->index--) {
        lua_pushinteger(L, (lua_Integer)view->index);
        view_detach(L, list, 0);
    }
}

/* Returns the container at `index`, or NULL. A wrapper there is replaced with a view. Collects. */
static View *view_of_container(lua_State *L, int index) {
    View *view = view_test(L, index);
    Handle *handle = view ? NULL : handle_test(L, index);
    if (handle && ref__wraps_container(handle_object(L, handle)->ref__class)) {
        view_push_field(L, index, handle, NULL, handle->object->ref__class->fields);
        view = lua_touserdata(L, -1);
        lua_replace(L, index);
    }
    return view && view->is_container ? view : NULL;
}

/* Checks that the first argument has one of the shapes, and leaves exactly so many arguments. */
static View *view_check(lua_State *L, unsigned shapes, int arguments) {
    lua_settop(L, arguments);
    View *view = view_of_container(L, 1);
    if (!view || !(shapes & (1U << view->field->shape))) {
        luaL_typeerror(L, 1, "a container with this method");
        abort();
    }
    return view;
}

static View *view_check_writable(lua_State *L, unsigned shapes, int arguments) {
    View *view = view_check(L, shapes, arguments);
    view_slot_to_edit(L, view);
    return view;
}

/* Changing objects */

static void bridge_edit(lua_State *L, Bridge *bridge, const Ref__Place *place, Ref__Edit edit,
                        const Ref__Value *value) {
    if (value) {
        pressure_add_value(bridge, value);
    }
    if (place->field->item->kind < REF__OBJECT && place->field->shape == REF__SINGLE) {
        if (!ref__place_edit(place, edit, value)) { /* which releases no object */
            bridge_raise_error(L, ref_last_error());
        }
        return;
    }
    HostCall call = host_begin(place->object);
    host_finish(L, call, ref__place_edit(place, edit, value));
}

/* The part of bridge_store() for strings and objects. */
static bool bridge_store_owning(lua_State *L, const Handle *handle, const Ref__Field *field,
                                void *slot) {
    Ref__Value value = take_unfitted(L, 3, field->item);
    if (value.kind != field->item->kind) {
        return false;
    }
    if (value.kind == REF__STRING && ref__field_keeps_nul(field)) {
        handle->bridge->debt += value.text.size;
        return ref__text_set_n(slot, value.string, value.text.size);
    }
    if (value.kind != REF__OBJECT || field->flags & REF__HAS_LINK_BACK ||
        !ref__object_fits(field, value.object)) {
        return false;
    }
    HostCall call = host_begin(handle->object);
    host_finish(L, call, ref__object_set(call.object, slot, field->item, value.object));
    return true;
}

/*
 * Overwrites an item that exists with argument 3, in about half the time of an edit. Returns false,
 * having done nothing, unless the value plainly fits and no history or link back is concerned.
 */
REF__ALWAYS_INLINE bool bridge_store(lua_State *L, const Handle *handle, const Ref__Field *field,
                                     void *slot) {
    if (!slot || ref__is_recorded(handle->object) || field->item->kind == REF__STRUCT) {
        return false;
    }
    return ref__is_plain(field->item) ? take_quickly(L, 3, field->item, slot)
                                      : bridge_store_owning(L, handle, field, slot);
}
