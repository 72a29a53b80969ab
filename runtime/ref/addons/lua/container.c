/* A container's verbs and operators. They serve its view, and the handle of its wrapper. */

#define INDEXED (SHAPE(ARRAY) | SHAPE(LIST))
#define KEYED (SHAPE(SET) | SHAPE(MAP))

static int container_count(lua_State *L) {
    View view = container_check(L, INDEXED | KEYED | SHAPE(SIGNAL));
    lua_pushinteger(L, (lua_Integer)items_count(L, &view));
    return 1;
}

static int container_clear(lua_State *L) {
    View view = container_check_writable(L, SHAPE(LIST) | KEYED | SHAPE(SIGNAL), 1);
    Scope scope = scope_begin(handle_object(L, view.handle));
    scope_finish(L, scope, ref__field_clear(scope.object, view.field));
    return 0;
}

static int indexed_at(lua_State *L) {
    View view = container_check(L, INDEXED);
    item_push_at(L, &view, 1, take_index(L, 2, &view));
    return 1;
}

static int indexed_set(lua_State *L) {
    View view = container_check_writable(L, INDEXED, 3);
    item_set_at(L, &view);
    return 0;
}

static int list_append(lua_State *L) {
    View view = container_check_writable(L, SHAPE(LIST), 2);
    item_insert(L, &view, 0, 2);
    return 0;
}

static int list_insert(lua_State *L) {
    View view = container_check_writable(L, SHAPE(LIST), 3);
    item_insert(L, &view, 2, 3);
    return 0;
}

static int list_remove_at(lua_State *L) {
    View view = container_check_writable(L, SHAPE(LIST), 2);
    size_t index = take_index(L, 2, &view);
    if (index >= items_count(L, &view)) {
        refuse_index(L, 2, &view);
    }
    item_remove_at(L, &view, index);
    return 0;
}

static int list_remove(lua_State *L) {
    View view = container_check_writable(L, SHAPE(LIST), 2);
    ptrdiff_t index = item_find(L, &view);
    if (index >= 0) {
        item_remove_at(L, &view, (size_t)index);
    }
    lua_pushboolean(L, index >= 0);
    return 1;
}

static int list_index_of(lua_State *L) {
    View view = container_check(L, SHAPE(LIST));
    lua_settop(L, 2);
    ptrdiff_t index = item_find(L, &view);
    if (index >= 0) {
        lua_pushinteger(L, index + 1);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int list_reserve(lua_State *L) {
    View view = container_check_writable(L, SHAPE(LIST), 2);
    lua_Integer capacity = luaL_checkinteger(L, 2);
    luaL_argcheck(L, capacity >= 0 && capacity <= INT32_MAX, 2, "out of range");
    Ref__List *list = ref__field_address(view.field, view_address(L, &view));
    size_t before = list->capacity;
    if (!ref__list_reserve(list, (size_t)capacity, view.field->item->size)) {
        raise_failure(L, ref_last_error());
    }
    view.handle->bridge->debt += (list->capacity - before) * view.field->item->size;
    return 0;
}

static int keyed_has(lua_State *L) {
    View view = container_check(L, KEYED);
    lua_settop(L, 2);
    lua_pushboolean(L, item_slot_of(L, &view, 2) != NULL);
    return 1;
}

static int keyed_remove(lua_State *L) {
    View view = container_check_writable(L, KEYED, 2);
    lua_pushboolean(L, item_remove_of(L, &view));
    return 1;
}

/* A set's `add` too. */
static int keyed_put(lua_State *L) {
    View view = container_check_writable(L, KEYED, 3);
    item_put(L, &view);
    return 0;
}

static int map_get(lua_State *L) {
    View view = container_check(L, SHAPE(MAP));
    lua_settop(L, 2);
    item_push_of(L, &view, 1, 2);
    return 1;
}

static const struct {
    const char *name;
    lua_CFunction function;
    unsigned shapes;
} verbs[] = {
    {"count", container_count, INDEXED | KEYED | SHAPE(SIGNAL)},
    {"clear", container_clear, SHAPE(LIST) | KEYED | SHAPE(SIGNAL)},
    {"at", indexed_at, INDEXED},
    {"set", indexed_set, INDEXED},
    {"append", list_append, SHAPE(LIST)},
    {"insert", list_insert, SHAPE(LIST)},
    {"remove_at", list_remove_at, SHAPE(LIST)},
    {"remove", list_remove, SHAPE(LIST)},
    {"index_of", list_index_of, SHAPE(LIST)},
    {"reserve", list_reserve, SHAPE(LIST)},
    {"sort", list_sort, SHAPE(LIST)},
    {"has", keyed_has, KEYED},
    {"remove", keyed_remove, KEYED},
    {"add", keyed_put, SHAPE(SET)},
    {"put", keyed_put, SHAPE(MAP)},
    {"get", map_get, SHAPE(MAP)},
    {"connect", signal_connect, SHAPE(SIGNAL)},
    {"disconnect", signal_disconnect, SHAPE(SIGNAL)},
    {"emit", signal_emit, SHAPE(SIGNAL)},
};

/* Adds them to the table on top. */
static void verbs_add(lua_State *L, Ref__Shape shape) {
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        if (verbs[i].shapes & (1U << shape)) {
            function_add(L, verbs[i].name, verbs[i].function);
        }
    }
}

/* Operators */

/* `container[key]`, where the key is no verb. */
static int container_read(lua_State *L, const View *view) {
    if (KEYED & (1U << view->field->shape)) {
        item_push_of(L, view, 1, 2);
    } else if (view->field->shape != REF__SIGNAL && lua_type(L, 2) != LUA_TSTRING) {
        item_push_at(L, view, 1, take_index(L, 2, view));
    } else {
        lua_pushnil(L);
    }
    return 1;
}

/* As in a table, the next index appends, and nil takes the last item away. */
static void list_write(lua_State *L, const View *view) {
    size_t index = take_index(L, 2, view);
    size_t count = items_count(L, view);
    if (lua_isnil(L, 3) && count && index == count - 1) {
        item_remove_at(L, view, index);
    } else if (index != count) {
        item_set_at(L, view);
    } else if (!lua_isnil(L, 3)) {
        item_insert(L, view, 2, 3);
    }
}

/* `container[key] = value`. */
static int container_write(lua_State *L, const View *view) {
    view_require_writable(L, view);
    switch (view->field->shape) {
    case REF__ARRAY:
        item_set_at(L, view);
        break;
    case REF__LIST:
        list_write(L, view);
        break;
    case REF__SET:
    case REF__MAP:
        if (view->field->shape == REF__SET ? lua_toboolean(L, 3) : !lua_isnil(L, 3)) {
            item_put(L, view);
        } else {
            item_remove_of(L, view);
        }
        break;
    case REF__SIGNAL:
    case REF__SINGLE:
    case REF__CASE:
        RAISE(L, "'%s' is a signal: connect to it", view->field->name);
    }
    return 0;
}

/* Its upvalue is the table of verbs. */
static int container_index(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) {
        return 1;
    }
    return container_read(L, lua_touserdata(L, 1));
}

static int container_newindex(lua_State *L) {
    return container_write(L, lua_touserdata(L, 1));
}

/* Its upvalues are the container and the position. */
static int container_next(lua_State *L) {
    View view;
    size_t *position = lua_touserdata(L, lua_upvalueindex(2));
    bool found = container_test(L, lua_upvalueindex(1), &view) &&
                 items_next(L, &view, lua_upvalueindex(1), position);
    return found ? 2 : 0;
}

static int container_pairs(lua_State *L) {
    container_check(L, INDEXED | KEYED);
    return return_iterator(L, container_next);
}

/* Whether both are views of one container. */
static int container_same(lua_State *L) {
    const View *a = marked_userdata(L, 1, &container_mark);
    const View *b = marked_userdata(L, 2, &container_mark);
    lua_pushboolean(L, a && b && a->field == b->field && view_address(L, a) == view_address(L, b));
    return 1;
}

static const char *const shape_names[] = {[REF__ARRAY] = "array",
                                          [REF__LIST] = "list",
                                          [REF__SET] = "set",
                                          [REF__MAP] = "map",
                                          [REF__SIGNAL] = "signal"};

static void container_metatable_build(lua_State *L, const void *shape_name) {
    static const luaL_Reg events[] = {
        {"__index", container_index}, {"__newindex", container_newindex},
        {"__len", container_count},   {"__pairs", container_pairs},
        {"__eq", container_same},     {NULL, NULL}};
    const char *const *name = (const char *const *)shape_name;
    metatable_new(L, *name, &container_mark);
    lua_newtable(L);
    verbs_add(L, (Ref__Shape)(name - shape_names));
    luaL_setfuncs(L, events, 1);
}

static void container_metatable_push(lua_State *L, Bridge *bridge, Ref__Shape shape) {
    metatable_push(L, bridge, (const void *)&shape_names[shape], container_metatable_build);
}
