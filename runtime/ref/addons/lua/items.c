/*
 * Reading, walking and changing the single items of arrays, lists, sets and maps. `container` is
 * where the view is on the stack. Where there is no such parameter, it is the first argument.
 */
#include "bridge.h"

static size_t items_count(lua_State *L, const View *view) {
    const void *storage = view_slot(L, view);
    const Ref__Field *field = view->field;
    if (field->shape == REF__ARRAY) {
        return field->length;
    }
    return field->shape == REF__LIST ? ((const Ref__List *)storage)->count
                                     : ref__item_count(field, view->handle->object);
}

/* By index */

/* Returns the index from 0. One that no item could have is SIZE_MAX. */
static size_t take_index(lua_State *L, int index, const View *view) {
    int is_integer = false;
    lua_Integer number =
        lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &is_integer) : 0;
    if (!is_integer) {
        refuse_type(L, index, view->field, "an integer index");
    }
    return number > 0 && number <= INT32_MAX ? (size_t)number - 1 : SIZE_MAX;
}

/* Pushes the item, or nil if there is none. Collects. */
static void items_push_at(lua_State *L, int container, size_t index) {
    View *view = lua_touserdata(L, container);
    const void *slot = view_slot_at(view->field, view_slot(L, view), index);
    if (!slot) {
        lua_pushnil(L);
    } else if (view->field->item->kind != REF__STRUCT) {
        push_slot(L, view->handle->bridge, view->field->item, slot);
    } else {
        lua_pushinteger(L, (lua_Integer)index + 1);
        view_push(L, container, &(View){view->handle, view, view->field, .index = index});
        view->index = index < view->index ? view->index : index + 1;
    }
}

/* The value is the last argument, unless the edit removes. */
static void items_edit_at(lua_State *L, Ref__Edit edit, size_t index) {
    const View *view = lua_touserdata(L, 1);
    int stored = lua_gettop(L);
    Scratch scratch;
    Ref__Value value = edit == REF__EDIT_REMOVE ? ref__value_nothing()
                                                : take_item(L, stored, view->field, &scratch);
    size_t count = items_count(L, view);
    index = index == AT_LIST_END ? count : index;
    if (index >= count + (edit == REF__EDIT_INSERT)) {
        RAISE(L, "'%s': index %I is out of range", view->field->name, lua_tointeger(L, 2));
    }
    view_slot_to_edit(L, view);
    Ref__Place place = view_place(view);
    if (edit == REF__EDIT_SET) {
        lua_pushinteger(L, (lua_Integer)index + 1);
        view_detach(L, 1, stored);
    } else {
        view_detach_from(L, 1, index);
    }
    ref__place_to_index(&place, index);
    bridge_edit(L, view->handle->bridge, &place, edit, &value);
}

/* Returns the index of the first item that matches the value at `index`, or -1. */
static ptrdiff_t items_find(lua_State *L, const View *view, int index) {
    Scratch scratch;
    Ref__Value value = take_item(L, index, view->field, &scratch);
    Ref__Argument room;
    if (value.kind != REF__STRUCT) {
        ref__value_to_argument(&value, &room);
    }
    return ref__list_index_of(view_slot(L, view), view->field->item,
                              value.kind == REF__STRUCT ? value.data : &room);
}

/* By key, which for a set is the member */

/* Returns the slot for the key at `index`, or NULL. */
static inline void *items_slot_of(lua_State *L, const View *view, int index) {
    Ref__Value key = take_key(L, index, view->field);
    return view_slot_of(view_slot(L, view), &key);
}

/* Likewise its place, which has the key as it is stored. */
static Ref__Place items_place_of(lua_State *L, const View *view, int index) {
    Ref__Value key = take_key(L, index, view->field);
    view_slot(L, view);
    Ref__Place place = view_place(view);
    ref__place_to_key(&place, &key);
    return place;
}

/* Pushes the item, which for a set is true, or else pushes nil and returns false. Collects. */
static bool items_push_of(lua_State *L, int container, int key) {
    const View *view = lua_touserdata(L, container);
    const Ref__Field *field = view->field;
    const void *slot = items_slot_of(L, view, key);
    if (!slot) {
        lua_pushnil(L);
    } else if (field->shape == REF__SET) {
        lua_pushboolean(L, true);
    } else if (field->item->kind != REF__STRUCT) {
        push_slot(L, view->handle->bridge, field->item, slot);
    } else {
        Ref__Place place = items_place_of(L, view, key);
        push_value(L, view->handle->bridge, &place.key); /* the key's one spelling */
        View item = {view->handle, view, field, .key = take_key(L, lua_gettop(L), field)};
        item.key_handle = lua_touserdata(L, -1);
        view_push(L, container, &item);
    }
    return slot != NULL;
}

/* The key is argument 2, and a map's value is argument 3. Returns whether the key was there. */
static bool items_edit_of(lua_State *L, Ref__Edit edit) {
    const View *view = lua_touserdata(L, 1);
    const Ref__Field *field = view->field;
    Bridge *bridge = view->handle->bridge;
    Scratch scratch;
    bool has_value = edit == REF__EDIT_SET && field->shape == REF__MAP;
    if (edit == REF__EDIT_SET && !has_value) {
        take_prepare(L, 2, field);
    }
    Ref__Value value = has_value ? take_item(L, 3, field, &scratch) : ref__value_nothing();
    Ref__Place place = items_place_of(L, view, 2);
    if (place.slot && field->item->kind == REF__STRUCT) {
        push_value(L, bridge, &place.key);
        view_detach(L, 1, has_value ? 3 : 0);
        place = items_place_of(L, view, 2);
    }
    if (place.slot ? has_value || edit == REF__EDIT_REMOVE : edit == REF__EDIT_SET) {
        pressure_add_value(bridge, &place.key);
        bridge_edit(L, bridge, &place, edit, has_value ? &value : &place.key);
    }
    return place.slot != NULL;
}

/* Pushes the next index or key and its item, or returns false. Anything may change meanwhile. */
static bool items_push_next(lua_State *L, int container, size_t *position) {
    const View *view = lua_touserdata(L, container);
    const Ref__Field *field = view->field;
    if (!ref__is_table(field)) {
        if (*position >= items_count(L, view)) {
            return false;
        }
        lua_pushinteger(L, (lua_Integer)++ * position);
        items_push_at(L, container, *position - 1);
        return true;
    }
    for (Ref__Items items = {.position = *position};
         view_slot(L, view) && ref__field_next(field, view->handle->object, &items);
         lua_pop(L, 2)) {
        *position = items.position;
        push_slot(L, view->handle->bridge, ref__key_type(field),
                  field->key ? items.key : items.item);
        if (items_push_of(L, container, lua_gettop(L))) {
            return true;
        }
    }
    return false;
}
