/* What a handle does. The closures' upvalue maps each name to a field or a function. */

/* In a container's wrapper, a key that is not a name is the container's. */
static bool indexes_container(lua_State *L, View *view) {
    return lua_type(L, 2) != LUA_TSTRING && container_test(L, 1, view);
}

static int object_index_other(lua_State *L) {
    View view;
    return indexes_container(L, &view) ? container_read(L, &view)
                                       : own_field_get(L, lua_touserdata(L, 1));
}

static int object_index(lua_State *L) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TLIGHTUSERDATA) {
        field_push(L, lua_touserdata(L, 1), 1, lua_touserdata(L, 3));
    } else if (type == LUA_TNIL) {
        return object_index_other(L);
    }
    return 1;
}

static int object_newindex_other(lua_State *L) {
    if (!lua_isnil(L, -1)) {
        RAISE(L, "'%s' is a method", lua_tostring(L, 2));
    }
    View view;
    return indexes_container(L, &view) ? container_write(L, &view)
                                       : own_field_set(L, lua_touserdata(L, 1));
}

static int object_newindex(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TLIGHTUSERDATA) {
        return object_newindex_other(L);
    }
    field_set(L, lua_touserdata(L, 1), lua_touserdata(L, 4));
    return 0;
}

/* The schema's fields that have a value, then the script's own. The third upvalue is a key. */
static int object_next(lua_State *L) {
    Handle *handle = lua_touserdata(L, lua_upvalueindex(1));
    size_t *position = lua_touserdata(L, lua_upvalueindex(2));
    const RefClass *cls = handle_object(L, handle)->ref__class;
    while (*position < ref__visible_field_count(cls)) {
        const Ref__Field *field = ref__field_at(cls, (*position)++);
        if (field->item->kind != REF__EXTERN) {
            lua_pushstring(L, field->name);
            field_push(L, handle, lua_upvalueindex(1), field);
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

static int object_pairs(lua_State *L) {
    return return_iterator(L, object_next);
}

/* A finalizer may hold an object's old handle while it has a new one. */
static int object_same(lua_State *L) {
    const Handle *a = handle_test(L, 1);
    const Handle *b = handle_test(L, 2);
    lua_pushboolean(L, a && b && a->object && a->object == b->object);
    return 1;
}

/* The methods of every object, and of a union. A schema's names come before them. */

static int object_clone(lua_State *L) {
    const Handle *handle = handle_check(L, 1, NULL);
    Scope scope = scope_begin(handle_object(L, handle));
    return handle_return_new(L, handle->bridge, scope, ref__new_clone(scope.object));
}

static int object_equal(lua_State *L) {
    const Ref *a = handle_object(L, handle_check(L, 1, NULL));
    const Ref *b = lua_isnil(L, 2) ? NULL : handle_object(L, handle_check(L, 2, NULL));
    ref__fail(REF_ERROR_NONE);
    bool equal = ref__equal(a, b);
    if (!equal && ref_last_error() == REF_ERROR_MEMORY) {
        raise_failure(L, REF_ERROR_MEMORY);
    }
    lua_pushboolean(L, equal);
    return 1;
}

static int union_case(lua_State *L) {
    const Ref *object = handle_object(L, handle_check(L, 1, NULL));
    luaL_argexpected(L, object->ref__class->flags & REF__UNION, 1, "union");
    lua_pushstring(L, object->ref__class->fields[ref__union_case(object)].name);
    return 1;
}

/* Later names replace earlier ones. */
static void members_push(lua_State *L, const RefClass *cls, int metatable) {
    lua_newtable(L);
    function_add(L, "clone", object_clone);
    function_add(L, "equal", object_equal);
    if (cls->flags & REF__UNION) {
        function_add(L, "case", union_case);
    }
    if (ref__wraps_container(cls)) {
        verbs_add(L, cls->fields->shape);
    }
    methods_add(L, cls, metatable);
    for (size_t i = 0; i < ref__visible_field_count(cls); i++) {
        fields_add(L, ref__field_at(cls, i), 1);
    }
}

static void object_metatable_build(lua_State *L, const void *cls) {
    static const luaL_Reg events[] = {
        {"__index", object_index}, {"__newindex", object_newindex}, {NULL, NULL}};
    const RefClass *described = cls;
    metatable_new(L, described->name, &handle_mark);
    function_add(L, "__gc", handle_finalize);
    function_add(L, "__eq", object_same);
    function_add(L, "__pairs", ref__wraps_container(described) ? container_pairs : object_pairs);
    if (ref__wraps_container(described)) {
        function_add(L, "__len", container_count);
    }
    members_push(L, described, lua_gettop(L));
    if (described->flags & REF__CALLBACK) {
        lua_getfield(L, -1, "call");
        lua_setfield(L, -3, "__call");
    }
    luaL_setfuncs(L, events, 1);
}
