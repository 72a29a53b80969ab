/* What a struct's view does. The closures' upvalue maps each name to its member. */

/* `parent` is where the view is. */
static inline void member_push(lua_State *L, const View *view, int parent,
                               const Ref__Field *member) {
    const char *address = view_address(L, view);
    if (member->shape != REF__ARRAY && member->item->kind != REF__STRUCT) {
        push_slot(L, NULL, member->item, address + member->offset);
        return;
    }
    View inner = *view;
    inner.field = member;
    if (member->shape == REF__ARRAY) {
        container_view_push(L, &inner, parent);
    } else {
        inner.offset += member->offset;
        struct_view_push(L, &inner, parent, 0);
    }
}

static int struct_index(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TLIGHTUSERDATA) {
        member_push(L, view, 1, lua_touserdata(L, -1));
    } else if (type == LUA_TNIL) {
        refuse_member(L, 2, view->field->item);
    }
    return 1;
}

/* Replaces a member, or all of an object's array. It changes nothing unless all of it fits. */
static void member_set(lua_State *L, const View *view, const Ref__Field *member, int index) {
    size_t size = member->item->size * (member->shape == REF__ARRAY ? member->length : 1);
    Room room;
    char *value = room_get(L, &room, size);
    take_member(L, index, member, value);
    memcpy(view_address(L, view) + member->offset, value, size);
}

static int struct_newindex(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TLIGHTUSERDATA) {
        refuse_member(L, 2, view->field->item);
    }
    const Ref__Field *member = lua_touserdata(L, -1);
    view_require_writable(L, view);
    if (member->shape == REF__SINGLE && member->item->kind < REF__STRUCT) {
        take_inline(L, 3, member, member->item, view_address(L, view) + member->offset);
    } else {
        member_set(L, view, member, 3);
    }
    return 0;
}

/* Its upvalues are the view, and how many members it has given. */
static int struct_next(lua_State *L) {
    const View *view = lua_touserdata(L, lua_upvalueindex(1));
    size_t *given = lua_touserdata(L, lua_upvalueindex(2));
    if (*given >= view->field->item->count) {
        return 0;
    }
    const Ref__Field *member = &view->field->item->fields[(*given)++];
    lua_pushstring(L, member->name);
    member_push(L, view, lua_upvalueindex(1), member);
    return 2;
}

/* For `__pairs`: a closure over the first argument, a position and a key. */
static int return_iterator(lua_State *L, lua_CFunction next) {
    lua_settop(L, 1);
    *(size_t *)lua_newuserdatauv(L, sizeof(size_t), 0) = 0;
    lua_pushnil(L);
    lua_pushcclosure(L, next, 3);
    return 1;
}

static int struct_pairs(lua_State *L) {
    return return_iterator(L, struct_next);
}

/* By the rule of a list's `index_of`. */
static int struct_equal(lua_State *L) {
    const View *a = marked_userdata(L, 1, &struct_mark);
    const View *b = marked_userdata(L, 2, &struct_mark);
    bool equal = a && b && a->field->item == b->field->item;
    if (equal) {
        Ref__List one = {.items = view_address(L, a), .count = 1};
        equal = ref__list_index_of(&one, a->field->item, view_address(L, b)) == 0;
    }
    lua_pushboolean(L, equal);
    return 1;
}

/* A table, which does not follow later changes. */
static int struct_clone(lua_State *L) {
    const View *view = marked_userdata(L, 1, &struct_mark);
    luaL_argexpected(L, view, 1, "struct");
    const Ref__Type *type = view->field->item;
    Room room;
    void *copy = room_get(L, &room, type->size);
    push_table(L, type, memcpy(copy, view_address(L, view), type->size));
    return 1;
}

/* Adds them to the table on top, as light userdata. */
static void fields_add(lua_State *L, const Ref__Field *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        lua_pushlightuserdata(L, (void *)&fields[i]);
        lua_setfield(L, -2, fields[i].name);
    }
}

static void struct_metatable_build(lua_State *L, const void *type) {
    static const luaL_Reg events[] = {{"__index", struct_index},
                                      {"__newindex", struct_newindex},
                                      {"__pairs", struct_pairs},
                                      {"__eq", struct_equal},
                                      {NULL, NULL}};
    const Ref__Type *described = type;
    metatable_new(L, described->name, &struct_mark);
    lua_newtable(L);
    function_add(L, "clone", struct_clone);
    fields_add(L, described->fields, described->count);
    luaL_setfuncs(L, events, 1);
}
