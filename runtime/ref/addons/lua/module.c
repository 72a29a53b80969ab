/* The table of a module. The first upvalue of each function in a type's table is the class. */

static const RefClass *own_class(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static void require_no_more(lua_State *L, int count) {
    if (lua_gettop(L) > count) {
        RAISE(L, "too many arguments for a new %s: it takes %d", own_class(L)->name, count);
    }
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    lua_settop(L, count);
}

/* The next field from `*index` on that `create` takes, or NULL. A union's takes only its case. */
static const Ref__Field *next_argument(const RefClass *cls, const Ref__Field *chosen,
                                       size_t *index) {
    while (*index < cls->field_count) {
        const Ref__Field *field = ref__field_at(cls, (*index)++);
        if (chosen ? field == chosen : field->flags & REF__REQUIRED) {
            return field;
        }
    }
    return NULL;
}

/* Its second upvalue is a union's case, or NULL. */
static int type_create(lua_State *L) {
    const RefClass *cls = own_class(L);
    const Ref__Field *chosen = lua_touserdata(L, lua_upvalueindex(2));
    Bridge *bridge = bridge_of(L);
    const Ref__Field *field;
    int count = 0;
    size_t size = 0;
    for (size_t i = 0; (field = next_argument(cls, chosen, &i)); count++) {
        size += ref__room_size(field->item);
    }
    if (chosen && chosen->item->kind == REF__NOTHING) {
        require_no_more(L, 0);
        lua_pushboolean(L, true);
    } else {
        require_no_more(L, count);
    }
    count = 0;
    for (size_t i = 0; (field = next_argument(cls, chosen, &i));) {
        take_prepare(L, ++count, field);
    }
    Room room;
    char *values = room_get(L, &room, size);
    char *next = values;
    count = 0;
    for (size_t i = 0; (field = next_argument(cls, chosen, &i));
         next += ref__room_size(field->item)) {
        take(L, ++count, field, field->item, next);
    }

    Scope scope = scope_begin(NULL);
    Ref *object = ref__object_new(cls);
    bool filled = object && ref__object_set_defaults(object);
    for (size_t i = 0; filled && (field = next_argument(cls, chosen, &i));) {
        filled = ref__field_store(object, field, values);
        values += ref__room_size(field->item);
    }
    return handle_return_new(L, bridge, scope, object ? ref__object_finish(object, filled) : NULL);
}

static int callback_create(lua_State *L) {
    require_no_more(L, 1);
    luaL_checktype(L, 1, LUA_TFUNCTION);
    callback_push_new(L, own_class(L), 1, NULL);
    return 1;
}

static int callback_create_bound(lua_State *L) {
    require_no_more(L, 2);
    luaL_checktype(L, 1, LUA_TFUNCTION);
    callback_push_new(L, own_class(L), 1, handle_check(L, 2, NULL));
    return 1;
}

/* Gives its argument if that is of the type, and else nil. */
static int type_cast(lua_State *L) {
    lua_settop(L, 1);
    const Handle *handle = handle_test(L, 1);
    if (!handle || !ref__descends(handle_object(L, handle), own_class(L))) {
        lua_pushnil(L);
    }
    return 1;
}

/* Adds to the table on top. A union's case, if there is one, ends the name. */
static void type_add(lua_State *L, const RefClass *cls, const char *name, lua_CFunction function,
                     const Ref__Field *chosen) {
    lua_pushfstring(L, "%s%s", name, chosen ? chosen->name : "");
    lua_pushlightuserdata(L, (void *)cls);
    lua_pushlightuserdata(L, (void *)chosen);
    lua_pushcclosure(L, function, 2);
    lua_rawset(L, -3);
}

static void type_push(lua_State *L, const RefClass *cls) {
    lua_newtable(L);
    methods_add(L, cls, 0);
    type_add(L, cls, "cast", type_cast, NULL);
    if (cls->flags & REF__CALLBACK) {
        type_add(L, cls, "create", callback_create, NULL);
        type_add(L, cls, "create_bound", callback_create_bound, NULL);
    } else if (cls->flags & REF__UNION) {
        for (size_t i = 0; i < cls->field_count; i++) {
            type_add(L, cls, "create_", type_create, &cls->fields[i]);
        }
    } else if (!(cls->flags & REF__ABSTRACT)) {
        type_add(L, cls, "create", type_create, NULL);
    }
}

/* From each text to what a field would give: the same text, or a flag's bit. */
static void enum_push(lua_State *L, const Ref__Type *type) {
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

typedef struct Search {
    const char *name;
    const Ref__Module *found;
} Search;

static bool search_goes_on(const Ref__Module *module, void *context) {
    Search *search = context;
    search->found = strcmp(module->name, search->name) == 0 ? module : NULL;
    return !search->found;
}

static void module_push(lua_State *L, const char *name) {
    Search search = {name, NULL};
    if (!name || ref__each_module(search_goes_on, &search)) {
        RAISE(L, "the program has no module '%s' (a linker may leave out one that C never uses)",
              name);
    }
    lua_newtable(L);
    for (const RefClass *const *cls = search.found->classes; cls && *cls; cls++) {
        type_push(L, *cls);
        lua_setfield(L, -2, (*cls)->name);
    }
    for (const Ref__Type *const *type = search.found->enums; type && *type; type++) {
        enum_push(L, *type);
        lua_setfield(L, -2, (*type)->name);
    }
}
