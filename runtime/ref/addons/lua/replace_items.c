/*
 * Replacing all the items of a list, a set or a map, and sorting a list. The items are *gathered*
 * in a table first: each key and then its item, with their number at index 0.
 */
#include "bridge.h"

static lua_Integer gathered_count(lua_State *L, int gathered) {
    lua_rawgeti(L, gathered, 0);
    lua_Integer count = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return count;
}

/* Pops a key and an item. */
static void gathered_add(lua_State *L, int gathered) {
    lua_Integer count = gathered_count(L, gathered) + 1;
    lua_rawseti(L, gathered, 2 * count);
    lua_rawseti(L, gathered, (2 * count) - 1);
    lua_pushinteger(L, count);
    lua_rawseti(L, gathered, 0);
}

static void gathered_push_item(lua_State *L, int gathered, lua_Integer index) {
    lua_rawgeti(L, gathered, (2 * index) + 2);
}

static void gather_table(lua_State *L, int source, int gathered, const Ref__Field *field) {
    lua_Integer length = (lua_Integer)lua_rawlen(L, source);
    for (lua_pushnil(L); lua_next(L, source); gathered_add(L, gathered)) {
        lua_Integer index = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        if (field->shape != REF__MAP) {
            if (index < 1 || index > length) {
                length = -1;
                break;
            }
            lua_pop(L, 1);
            lua_rawgeti(L, source, gathered_count(L, gathered) + 1);
        }
    }
    if (field->shape != REF__MAP && gathered_count(L, gathered) != length) {
        RAISE(L, "'%s': the table is not a sequence", field->name);
    }
}

/* Pushes the gathered items of a table or of a container. Collects. */
static void items_gather(lua_State *L, int source, const Ref__Field *field) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const View *view = view_of_container(L, source);
    if (view ? view->field->shape == REF__SIGNAL ||
                   (view->field->shape == REF__MAP) != (field->shape == REF__MAP)
             : !lua_istable(L, source)) {
        refuse_type(L, source, field, ref__field_type_text(field));
    }
    if (view && view->is_detached && view->field->shape != REF__ARRAY) {
        lua_getiuservalue(L, source, USER_OLD_ITEMS);
        return;
    }
    lua_newtable(L);
    int gathered = lua_gettop(L);
    if (!view) {
        gather_table(L, source, gathered, field);
    }
    for (size_t position = 0; view && items_push_next(L, source, &position);) {
        if (view->field->shape == REF__SET) {
            lua_insert(L, -2);
        }
        gathered_add(L, gathered);
    }
}

typedef struct Refill {
    Bridge *bridge;
    Ref__Staged staged;
    const uint32_t *order; /* a sort's; or NULL, when the field is being assigned */
} Refill;

/* Its arguments are the object's handle or the sorted list, the source, and the gathered items. */
static int refill_stage(lua_State *L) {
    Refill *refill = lua_touserdata(L, 4);
    const Ref__Field *field = refill->staged.field;
    for (lua_Integer i = 0, count = gathered_count(L, 3); i < count; i++, lua_settop(L, 4)) {
        lua_rawgeti(L, 3, (2 * i) + 1);
        gathered_push_item(L, 3, refill->order ? refill->order[i] : i);
        take_prepare(L, 6, field);
        Scratch scratch;
        Ref__Value value =
            field->shape == REF__SET ? take_key(L, 6, field) : take_item(L, 6, field, &scratch);
        Ref__Value key = field->key ? take_key(L, 5, field) : ref__value_nothing();
        pressure_add_value(refill->bridge, &value);
        if (!ref__staged_add(&refill->staged, &key, &value)) {
            bridge_raise_error(L, ref_last_error());
        }
    }
    if (refill->order) {
        view_detach_items(L, 1);
    } else {
        lua_pushlightuserdata(L, (void *)field);
        view_detach(L, 1, 2);
    }
    return 0;
}

/* Pops the gathered items, and gives them to the field in one step or not at all. */
static void items_replace(lua_State *L, const Handle *handle, const Ref__Field *field, int source,
                          const uint32_t *order) {
    Refill refill = {handle->bridge, {.field = field}, order};
    lua_pushvalue(L, 1);
    lua_pushvalue(L, source);
    lua_rotate(L, -3, 2);
    bool staged = bridge_protect(L, refill_stage, 3, &refill);
    HostCall call = host_begin(handle->bridge->closed ? NULL : handle->object);
    if (staged && call.object) {
        host_finish(L, call, ref__staged_commit(&refill.staged, call.object));
        return;
    }
    ref__staged_discard(&refill.staged);
    host_end(call);
    handle_object(L, handle);
    lua_error(L);
}

/* Sorting. The list, the function and the gathered items are at 1, 2 and 3. */

typedef struct Sorting {
    lua_State *L;
    bool failed; /* and the error is on top of the stack */
} Sorting;

static int sorting_less_than(lua_State *L) {
    lua_pushboolean(L, lua_compare(L, 1, 2, LUA_OPLT));
    return 1;
}

/* The script's function says whether its first argument goes before its second, or returns a sign.
 */
static int sorting_order(Ref__Function unused, const void *a, const void *b, void *context) {
    (void)unused;
    Sorting *sorting = context;
    lua_State *L = sorting->L;
    if (sorting->failed) {
        return 0;
    }
    lua_pushvalue(L, 2);
    gathered_push_item(L, 3, *(const uint32_t *)b);
    gathered_push_item(L, 3, *(const uint32_t *)a);
    sorting->failed = lua_pcall(L, 2, 1, 0) != LUA_OK;
    if (sorting->failed) {
        return 0;
    }
    bool before = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) < 0 : lua_toboolean(L, -1);
    lua_pop(L, 1);
    return before;
}

/* Whether the list still has the gathered items. Only a NaN differs from itself. */
static bool sorting_is_current(lua_State *L, const View *view, size_t count) {
    bool same = true;
    for (size_t i = 0; same && i < count; i++, lua_pop(L, 2)) {
        items_push_at(L, 1, i);
        gathered_push_item(L, 3, (lua_Integer)i);
        same = lua_rawequal(L, -1, -2) || !(lua_rawequal(L, -1, -1) || lua_rawequal(L, -2, -2));
    }
    return same && items_count(L, view) == count;
}

static int verb_sort(lua_State *L) {
    const View *view = view_check_writable(L, SHAPE_BIT(LIST), 2);
    if (lua_isnil(L, 2)) {
        lua_pushcfunction(L, sorting_less_than);
        lua_replace(L, 2);
    }
    luaL_checktype(L, 2, LUA_TFUNCTION);
    items_gather(L, 1, view->field);
    size_t count = (size_t)gathered_count(L, 3);
    uint32_t *order = lua_newuserdatauv(L, count * sizeof *order, 0);
    Ref__List indexes = {.items = order};
    for (; indexes.count < count; indexes.count++) {
        order[indexes.count] = indexes.count;
    }
    Sorting sorting = {L, false};
    if (!ref__list_sort(&indexes, &ref__uint32_type, sorting_order, abort, &sorting)) {
        bridge_raise_error(L, ref_last_error());
    }
    if (sorting.failed) {
        return lua_error(L);
    }
    if (!sorting_is_current(L, view, count)) {
        RAISE(L, "'%s' changed while it was being sorted", view->field->name);
    }
    lua_pushvalue(L, 3);
    items_replace(L, view->handle, view->field, 1, order);
    return 0;
}
