/* The table of a module. The first upvalue of each function of a type is the class. */
#include "bridge.h"

static const RefClass *type_class(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

/* Leaves exactly so many arguments. */
static void type_require_at_most(lua_State *L, int count) {
    if (lua_gettop(L) > count) {
        RAISE(L, "too many arguments for a new %s: it takes %d", type_class(L)->name, count);
    }
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    lua_settop(L, count);
}

typedef struct Creation {
    const Ref__Field *chosen; /* a union's case, or NULL */
    Ref *object;
} Creation;

static bool creation_takes(const Creation *creation, const Ref__Field *field) {
    return creation->chosen ? field == creation->chosen : field->flags & REF__REQUIRED;
}

/* Stores the arguments in an object that no script can reach yet. */
static int creation_fill(lua_State *L) {
    const Creation *creation = lua_touserdata(L, -1);
    const RefClass *cls = creation->object->ref__class;
    int top = lua_gettop(L);
    int index = 0;
    for (size_t i = 0; i < cls->field_count; i++, lua_settop(L, top)) {
        const Ref__Field *field = ref__field_at(cls, i);
        if (creation_takes(creation, field)) {
            Scratch scratch;
            Ref__Value value = take_item(L, ++index, field, &scratch);
            Ref__Place place = ref__place_of(creation->object, field);
            if (!ref__place_edit(&place, REF__EDIT_SET, &value)) {
                bridge_raise_error(L, ref_last_error());
            }
        }
    }
    return 0;
}

/* Its second upvalue is a union's case, or NULL. */
static int type_create(lua_State *L) {
    const RefClass *cls = type_class(L);
    Bridge *bridge = bridge_of(L);
    Creation creation = {lua_touserdata(L, lua_upvalueindex(2)), NULL};
    int count = 0;
    for (size_t i = 0; i < cls->field_count; i++) {
        count += creation_takes(&creation, ref__field_at(cls, i));
    }
    bool is_empty_case = creation.chosen && creation.chosen->item->kind == REF__NOTHING;
    type_require_at_most(L, is_empty_case ? 0 : count);
    if (is_empty_case) {
        lua_pushboolean(L, true);
    }

    HostCall call = host_begin(NULL);
    Ref *object = creation.object = ref__object_new(cls);
    bool has_defaults = object && ref__object_set_defaults(object);
    if (has_defaults && !bridge_protect(L, creation_fill, count, &creation)) {
        ref__object_finish(object, false);
        host_end(call);
        return lua_error(L);
    }
    handle_push_new(L, bridge, call, object ? ref__object_finish(object, has_defaults) : NULL);
    return 1;
}

static int type_create_callback(lua_State *L) {
    type_require_at_most(L, 1);
    luaL_checktype(L, 1, LUA_TFUNCTION);
    relay_push_new(L, type_class(L), 1, NULL);
    return 1;
}

static int type_create_bound(lua_State *L) {
    type_require_at_most(L, 2);
    luaL_checktype(L, 1, LUA_TFUNCTION);
    relay_push_new(L, type_class(L), 1, handle_check(L, 2, NULL));
    return 1;
}

/* Returns its argument if that is of the type, and else nil. */
static int type_cast(lua_State *L) {
    lua_settop(L, 1);
    const Handle *handle = handle_test(L, 1);
    if (!handle || !ref__descends(handle_object(L, handle), type_class(L))) {
        lua_pushnil(L);
    }
    return 1;
}

/* What scripts add to types. In each of these the name is argument 2. */

/* Pushes what was added to this very class and returns true, or pushes nothing. */
static bool type_find_added(lua_State *L, const Bridge *bridge, const RefClass *cls) {
    int top = lua_gettop(L);
    if (shelf_get(L, bridge, SHELF_ADDED, cls) != LUA_TNIL) {
        lua_pushvalue(L, 2);
        if (lua_rawget(L, -2) != LUA_TNIL) {
            return true;
        }
    }
    lua_settop(L, top);
    return false;
}

/* Returns to Lua what was added to the class, else to its nearest ancestor, else to an interface.
 */
static int type_return_added(lua_State *L, const Bridge *bridge, const RefClass *cls) {
    bool found = false;
    for (const RefClass *level = cls; level && !found; level = level->parent) {
        found = type_find_added(L, bridge, level);
    }
    for (const Ref__Conformance *each = cls->interfaces; each && each->cls && !found; each++) {
        found = type_find_added(L, bridge, each->cls);
    }
    return found;
}

/* Pushes the field or the method that objects of the type have under the name. Returns its type. */
static int type_push_member(lua_State *L) {
    metatable_push(L, bridge_of(L), type_class(L), handle_metatable_build);
    lua_rawgetp(L, -1, type_class(L));
    lua_pushvalue(L, 2);
    return lua_rawget(L, -2);
}

static int type_index(lua_State *L) {
    bool is_method = type_push_member(L) == LUA_TFUNCTION;
    return is_method ? 1 : type_return_added(L, bridge_of(L), type_class(L));
}

static int type_newindex(lua_State *L) {
    const RefClass *cls = type_class(L);
    int member = type_push_member(L);
    if (member != LUA_TNIL) {
        RAISE(L, "'%s' is a %s of %s, which a script cannot replace", lua_tostring(L, 2),
              member == LUA_TFUNCTION ? "method" : "field", cls->name);
    }
    lua_newtable(L);
    if (shelf_get(L, bridge_of(L), SHELF_ADDED, cls) == LUA_TNIL) {
        lua_pop(L, 1);
        shelf_put(L, bridge_of(L), SHELF_ADDED, cls);
    }
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3);
    lua_rawset(L, -3);
    return 0;
}

/* The module */

/* Adds a function to the table on top. A union's case, if there is one, ends the name. */
static void type_add(lua_State *L, const RefClass *cls, const char *name, lua_CFunction function,
                     const Ref__Field *chosen) {
    lua_pushfstring(L, "%s%s", name, chosen ? chosen->name : "");
    lua_pushlightuserdata(L, (void *)cls);
    lua_pushlightuserdata(L, (void *)chosen);
    lua_pushcclosure(L, function, 2);
    lua_rawset(L, -3);
}

static void push_type(lua_State *L, const RefClass *cls) {
    lua_newtable(L);
    type_add(L, cls, "cast", type_cast, NULL);
    if (cls->flags & REF__CALLBACK) {
        type_add(L, cls, "create", type_create_callback, NULL);
        type_add(L, cls, "create_bound", type_create_bound, NULL);
    } else if (cls->flags & REF__UNION) {
        for (size_t i = 0; i < cls->field_count; i++) {
            type_add(L, cls, "create_", type_create, &cls->fields[i]);
        }
    } else if (!(cls->flags & REF__ABSTRACT)) {
        type_add(L, cls, "create", type_create, NULL);
    }
    lua_newtable(L);
    type_add(L, cls, "__index", type_index, NULL);
    type_add(L, cls, "__newindex", type_newindex, NULL);
    lua_setmetatable(L, -2);
}

/* Maps each text to what reading a field returns: the same text, or a flag's bit. */
static void push_enum_table(lua_State *L, const Ref__Type *type) {
    lua_newtable(L);
    for (const Ref__EnumValue *value = type->values; value < type->values + type->count; value++) {
        if (type->kind == REF__FLAGS) {
            lua_pushinteger(L, value->number);
        } else {
            lua_pushstring(L, value->name);
        }
        lua_setfield(L, -2, value->name);
    }
}

typedef struct ModuleSearch {
    const char *name;
    const Ref__Module *found;
} ModuleSearch;

static bool module_search_goes_on(const Ref__Module *module, void *context) {
    ModuleSearch *search = context;
    search->found = strcmp(module->name, search->name) == 0 ? module : NULL;
    return !search->found;
}

static void push_module(lua_State *L, const char *name) {
    ModuleSearch search = {name, NULL};
    if (!name || ref__each_module(module_search_goes_on, &search)) {
        RAISE(L, "the program has no module '%s' (a linker may leave out one that C never uses)",
              name);
    }
    lua_newtable(L);
    for (const RefClass *const *cls = search.found->classes; cls && *cls; cls++) {
        push_type(L, *cls);
        lua_setfield(L, -2, (*cls)->name);
    }
    for (const Ref__Type *const *type = search.found->enums; type && *type; type++) {
        push_enum_table(L, *type);
        lua_setfield(L, -2, (*type)->name);
    }
}
