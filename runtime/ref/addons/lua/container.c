/* A container's verbs and operators. They serve its view, and the handle of its wrapper. */
#include "bridge.h"

#define CLEARED_SHAPES (SHAPE_BIT(LIST) | KEYED_SHAPES | SHAPE_BIT(SIGNAL))

static int verb_count(lua_State *L) {
    const View *view = view_check(L, CLEARED_SHAPES | SHAPE_BIT(ARRAY), 1);
    lua_pushinteger(L, (lua_Integer)items_count(L, view));
    return 1;
}

static int verb_clear(lua_State *L) {
    const View *view = view_check_writable(L, CLEARED_SHAPES, 1);
    Ref__Place place = view_place(view);
    view_detach_items(L, 1);
    bridge_edit(L, view->handle->bridge, &place, REF__EDIT_REMOVE, NULL);
    return 0;
}

static int verb_at(lua_State *L) {
    items_push_at(L, 1, take_index(L, 2, view_check(L, INDEXED_SHAPES, 2)));
    return 1;
}

static int verb_set(lua_State *L) {
    items_edit_at(L, REF__EDIT_SET, take_index(L, 2, view_check_writable(L, INDEXED_SHAPES, 3)));
    return 0;
}

static int verb_append(lua_State *L) {
    view_check_writable(L, SHAPE_BIT(LIST), 2);
    items_edit_at(L, REF__EDIT_INSERT, AT_LIST_END);
    return 0;
}

static int verb_insert(lua_State *L) {
    const View *view = view_check_writable(L, SHAPE_BIT(LIST), 3);
    items_edit_at(L, REF__EDIT_INSERT, take_index(L, 2, view));
    return 0;
}

static int verb_remove_at(lua_State *L) {
    const View *view = view_check_writable(L, SHAPE_BIT(LIST), 2);
    items_edit_at(L, REF__EDIT_REMOVE, take_index(L, 2, view));
    return 0;
}

static int verb_remove(lua_State *L) {
    const View *view = view_check_writable(L, SHAPE_BIT(LIST) | KEYED_SHAPES, 2);
    if (ref__is_table(view->field)) {
        lua_pushboolean(L, items_edit_of(L, REF__EDIT_REMOVE));
        return 1;
    }
    ptrdiff_t index = items_find(L, view, 2);
    if (index >= 0) {
        items_edit_at(L, REF__EDIT_REMOVE, (size_t)index);
    }
    lua_pushboolean(L, index >= 0);
    return 1;
}

static int verb_index_of(lua_State *L) {
    ptrdiff_t index = items_find(L, view_check(L, SHAPE_BIT(LIST), 2), 2);
    if (index >= 0) {
        lua_pushinteger(L, index + 1);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int verb_reserve(lua_State *L) {
    const View *view = view_check_writable(L, SHAPE_BIT(LIST), 2);
    lua_Integer capacity = luaL_checkinteger(L, 2);
    luaL_argcheck(L, capacity >= 0 && capacity <= INT32_MAX, 2, "out of range");
    Ref__List *list = view_slot(L, view);
    size_t before = list->capacity;
    if (!ref__list_reserve(list, (size_t)capacity, view->field->item->size)) {
        bridge_raise_error(L, ref_last_error());
    }
    view->handle->bridge->debt += (list->capacity - before) * view->field->item->size;
    return 0;
}

static int verb_has(lua_State *L) {
    lua_pushboolean(L, items_slot_of(L, view_check(L, KEYED_SHAPES, 2), 2) != NULL);
    return 1;
}

/* This is a set's `add` too. */
static int verb_put(lua_State *L) {
    view_check_writable(L, KEYED_SHAPES, 3);
    items_edit_of(L, REF__EDIT_SET);
    return 0;
}

static int verb_get(lua_State *L) {
    view_check(L, SHAPE_BIT(MAP), 2);
    items_push_of(L, 1, 2);
    return 1;
}

/* Adds the verbs of a shape to the table on top. */
static void add_verbs(lua_State *L, Ref__Shape shape) {
    static const struct {
        const char *name;
        lua_CFunction function;
        unsigned shapes;
    } verbs[] = {
        {"count", verb_count, CLEARED_SHAPES | SHAPE_BIT(ARRAY)},
        {"clear", verb_clear, CLEARED_SHAPES},
        {"at", verb_at, INDEXED_SHAPES},
        {"set", verb_set, INDEXED_SHAPES},
        {"append", verb_append, SHAPE_BIT(LIST)},
        {"insert", verb_insert, SHAPE_BIT(LIST)},
        {"remove_at", verb_remove_at, SHAPE_BIT(LIST)},
        {"remove", verb_remove, SHAPE_BIT(LIST) | KEYED_SHAPES},
        {"index_of", verb_index_of, SHAPE_BIT(LIST)},
        {"reserve", verb_reserve, SHAPE_BIT(LIST)},
        {"sort", verb_sort, SHAPE_BIT(LIST)},
        {"has", verb_has, KEYED_SHAPES},
        {"add", verb_put, SHAPE_BIT(SET)},
        {"put", verb_put, SHAPE_BIT(MAP)},
        {"get", verb_get, SHAPE_BIT(MAP)},
        {"connect", verb_connect, SHAPE_BIT(SIGNAL)},
        {"disconnect", verb_disconnect, SHAPE_BIT(SIGNAL)},
        {"emit", verb_emit, SHAPE_BIT(SIGNAL)},
    };
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        if (verbs[i].shapes & (1U << shape)) {
            add_function(L, verbs[i].name, verbs[i].function);
        }
    }
}

/* Operators. The first argument of each is a view. */

/* `container[key]`, where the key is no verb. */
static int container_read(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    if (ref__is_table(view->field)) {
        items_push_of(L, 1, 2);
    } else if (view->field->shape != REF__SIGNAL && lua_type(L, 2) != LUA_TSTRING) {
        items_push_at(L, 1, take_index(L, 2, view));
    } else {
        lua_pushnil(L);
    }
    return 1;
}

/* As in a table, the next index appends, and nil takes the last item away. */
static void container_write_list(lua_State *L, const View *view) {
    size_t index = take_index(L, 2, view);
    size_t count = items_count(L, view);
    if (lua_isnil(L, 3) && count && index == count - 1) {
        items_edit_at(L, REF__EDIT_REMOVE, index);
    } else if (index != count) {
        items_edit_at(L, REF__EDIT_SET, index);
    } else if (!lua_isnil(L, 3)) {
        /* table.insert begins by appending the last item, and would go on to lose it. */
        const Handle *item = view->field->flags & REF__HAS_LINK_BACK ? handle_test(L, 3) : NULL;
        const Ref__List *list = view_slot(L, view);
        if (item && count && ((Ref **)list->items)[count - 1] == item->object) {
            RAISE(L, "'%s' cannot hold an object twice: use its own insert, not table.insert",
                  view->field->name);
        }
        items_edit_at(L, REF__EDIT_INSERT, index);
    }
}

RAISES static void refuse_signal(lua_State *L, const Ref__Field *field) {
    RAISE(L, "'%s' is a signal: connect to it", field->name);
}

/* `container[key] = value`. */
static int container_write(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    Ref__Shape shape = view->field->shape;
    void *storage = view_slot_to_edit(L, view);
    if (shape != REF__SET && shape != REF__SIGNAL) {
        void *slot = shape == REF__MAP ? items_slot_of(L, view, 2)
                                       : view_slot_at(view->field, storage, take_index(L, 2, view));
        if (bridge_store(L, view->handle, view->field, slot)) {
            return 0;
        }
    }
    lua_settop(L, 3);
    if (shape == REF__ARRAY) {
        items_edit_at(L, REF__EDIT_SET, take_index(L, 2, view));
    } else if (shape == REF__LIST) {
        container_write_list(L, view);
    } else if (shape == REF__SIGNAL) {
        refuse_signal(L, view->field);
    } else {
        bool stores = shape == REF__SET ? lua_toboolean(L, 3) : !lua_isnil(L, 3);
        items_edit_of(L, stores ? REF__EDIT_SET : REF__EDIT_REMOVE);
    }
    return 0;
}

/* Its upvalue is the table of verbs. */
static int container_index(lua_State *L) {
    lua_pushvalue(L, 2);
    return lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL ? 1 : container_read(L);
}

/* Its upvalues are the container and the position. */
static int container_next(lua_State *L) {
    return items_push_next(L, lua_upvalueindex(1), lua_touserdata(L, lua_upvalueindex(2))) ? 2 : 0;
}

static int container_pairs(lua_State *L) {
    view_check(L, INDEXED_SHAPES | KEYED_SHAPES, 1);
    return return_iterator(L, container_next);
}

static const char *const container_names[] = {[REF__ARRAY] = "array",
                                              [REF__LIST] = "list",
                                              [REF__SET] = "set",
                                              [REF__MAP] = "map",
                                              [REF__SIGNAL] = "signal"};

static void container_metatable_build(lua_State *L, const void *key) {
    static const luaL_Reg events[] = {{"__index", container_index},
                                      {"__newindex", container_write},
                                      {"__len", verb_count},
                                      {"__pairs", container_pairs},
                                      {NULL, NULL}};
    const char *const *name = (const char *const *)key;
    metatable_new(L, *name, &view_mark);
    lua_newtable(L);
    add_verbs(L, (Ref__Shape)(name - container_names));
    luaL_setfuncs(L, events, 1);
}

static void container_metatable_push(lua_State *L, Bridge *bridge, Ref__Shape shape) {
    metatable_push(L, bridge, (const void *)&container_names[shape], container_metatable_build);
}
