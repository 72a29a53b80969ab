/*
 * Replacing all the items of a list, a set or a map, and sorting a list. The items are gathered in
 * a table first, so that the container changes in one step or not at all.
 */

/* A table on the stack. Item n is at 2n + 2, after its key if it has one. */
typedef struct Gathered {
    int table;
    lua_Integer count;
} Gathered;

/* Pops a key and an item. */
static void gathered_add(lua_State *L, Gathered *gathered, const Ref__Field *field) {
    take_prepare(L, lua_gettop(L), field);
    lua_rawseti(L, gathered->table, (2 * gathered->count) + 2);
    lua_rawseti(L, gathered->table, (2 * gathered->count) + 1);
    gathered->count++;
}

static void gather_table(lua_State *L, int source, Gathered *gathered, const Ref__Field *field) {
    lua_Integer length = (lua_Integer)lua_rawlen(L, source);
    for (lua_pushnil(L); lua_next(L, source);) {
        if (field->shape == REF__MAP) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
            gathered_add(L, gathered, field);
        } else if (lua_isinteger(L, -2) && lua_tointeger(L, -2) > 0 &&
                   lua_tointeger(L, -2) <= length) {
            lua_pop(L, 1);
            lua_pushboolean(L, false);
            lua_rawgeti(L, source, gathered->count + 1);
            gathered_add(L, gathered, field);
        } else {
            break;
        }
    }
    bool has_other_keys = lua_gettop(L) != gathered->table;
    if (has_other_keys || (field->shape != REF__MAP && gathered->count != length)) {
        RAISE(L, "'%s': the table is not a sequence", field->name);
    }
}

/* From a table or another container. Leaves the table on top. */
static Gathered gather(lua_State *L, int source, const Ref__Field *field) {
    View view;
    bool is_view = container_test(L, source, &view) && view.field->shape != REF__SIGNAL &&
                   (view.field->shape == REF__MAP) == (field->shape == REF__MAP);
    if (!is_view && !lua_istable(L, source)) {
        refuse_type(L, source, field, ref__field_type_text(field));
    }
    lua_newtable(L);
    Gathered gathered = {lua_gettop(L), 0};
    if (!is_view) {
        gather_table(L, source, &gathered, field);
    }
    for (size_t position = 0; is_view && items_next(L, &view, source, &position);) {
        if (view.field->shape == REF__SET) {
            lua_insert(L, -2);
        }
        gathered_add(L, &gathered, field);
    }
    return gathered;
}

/* What is taken is borrowed from the table. */
static Ref__Value gathered_take(lua_State *L, Gathered gathered, lua_Integer index,
                                const Ref__Field *field, void *value) {
    int top = lua_gettop(L);
    lua_rawgeti(L, gathered.table, (2 * index) + 1);
    lua_rawgeti(L, gathered.table, (2 * index) + 2);
    take(L, top + 2, field, field->item, value);
    Ref__Value key = field->shape == REF__MAP ? take_key(L, top + 1, field) : (Ref__Value){0};
    lua_settop(L, top);
    return key;
}

/* Takes the items in `order`, if that is not NULL. */
static void refill(lua_State *L, const View *view, Gathered gathered, const uint32_t *order) {
    const Ref__Field *field = view->field;
    Room room;
    void *value = room_get(L, &room, ref__room_size(field->item));
    for (lua_Integer i = 0; i < gathered.count; i++) {
        gathered_take(L, gathered, i, field, value); /* so that it cannot raise below */
        pace_store(view->handle->bridge, field->item, value);
    }
    Scope scope = scope_begin(handle_object(L, view->handle));
    Ref__Draft draft = {.field = field};
    bool filled = true;
    for (lua_Integer i = 0; filled && i < gathered.count; i++) {
        Ref__Value key = gathered_take(L, gathered, order ? order[i] : i, field, value);
        filled = ref__draft_add(&draft, &key, value);
    }
    scope_finish(L, scope, ref__draft_finish(&draft, scope.object, filled));
}

/* Sorting */

typedef struct Sorting {
    lua_State *L;
    int table;
    bool failed; /* and the error is on top of the stack */
} Sorting;

static int less_than(lua_State *L) {
    lua_pushboolean(L, lua_compare(L, 1, 2, LUA_OPLT));
    return 1;
}

/* The function is argument 2. It says whether its first goes before its second, or gives a sign. */
static int sorting_order(Ref__Function unused, const void *a, const void *b, void *context) {
    (void)unused;
    Sorting *sorting = context;
    lua_State *L = sorting->L;
    if (sorting->failed) {
        return 0;
    }
    lua_pushvalue(L, 2);
    lua_rawgeti(L, sorting->table, (2 * (lua_Integer) * (const uint32_t *)b) + 2);
    lua_rawgeti(L, sorting->table, (2 * (lua_Integer) * (const uint32_t *)a) + 2);
    sorting->failed = lua_pcall(L, 2, 1, 0) != LUA_OK;
    if (sorting->failed) {
        return 0;
    }
    bool before = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) < 0 : lua_toboolean(L, -1);
    lua_pop(L, 1);
    return before;
}

static int list_sort(lua_State *L) {
    View view = container_check_writable(L, SHAPE(LIST), 2);
    if (lua_isnil(L, 2)) {
        lua_pushcfunction(L, less_than);
        lua_replace(L, 2);
    }
    luaL_checktype(L, 2, LUA_TFUNCTION);
    Gathered gathered = gather(L, 1, view.field);
    uint32_t *order = lua_newuserdatauv(L, (size_t)gathered.count * sizeof *order, 0);
    Ref__List indexes = {.items = order};
    for (; indexes.count < gathered.count; indexes.count++) {
        order[indexes.count] = indexes.count;
    }
    Sorting sorting = {L, gathered.table, false};
    if (!ref__list_sort(&indexes, &ref__uint32_type, sorting_order, abort, &sorting)) {
        raise_failure(L, ref_last_error());
    }
    if (sorting.failed) {
        return lua_error(L);
    }
    refill(L, &view, gathered, order);
    return 0;
}
