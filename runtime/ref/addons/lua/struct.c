/* What a struct's view does. The closures' upvalue maps each name to its member. */
#include "bridge.h"

static inline bool field_has_view(const Ref__Field *field) {
    return ref__is_container(field) || field->item->kind == REF__STRUCT;
}

/* `parent` is where the view is. Collects. */
static inline void struct_push_member(lua_State *L, const View *view, int parent,
                                      const Ref__Field *member) {
    const void *slot = ref__field_address(member, view_slot(L, view));
    if (field_has_view(member)) {
        view_push_field(L, parent, view->handle, view, member);
    } else {
        push_slot(L, NULL, member->item, slot);
    }
}

static int struct_index(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TLIGHTUSERDATA) {
        struct_push_member(L, view, 1, lua_touserdata(L, -1));
    } else if (type == LUA_TNIL) {
        refuse_member(L, 2, view->field->item);
    }
    return 1;
}

static int struct_newindex(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TLIGHTUSERDATA) {
        refuse_member(L, 2, view->field->item);
    }
    const Ref__Field *member = lua_touserdata(L, -1);
    void *slot = ref__field_address(member, view_slot_to_edit(L, view));
    if (member->shape == REF__SINGLE && bridge_store(L, view->handle, member, slot)) {
        return 0;
    }
    Scratch scratch;
    Ref__Value value = take_whole(L, 3, member, &scratch);
    view_slot_to_edit(L, view);
    Ref__Place place = view_place(view);
    if (field_has_view(member)) {
        lua_pushlightuserdata(L, (void *)member);
        view_detach(L, 1, 3);
    }
    ref__place_to_member(&place, member);
    bridge_edit(L, view->handle->bridge, &place, REF__EDIT_SET, &value);
    return 0;
}

/* Its upvalues are the view, and how many members it has returned. */
static int struct_next(lua_State *L) {
    const View *view = lua_touserdata(L, lua_upvalueindex(1));
    size_t *position = lua_touserdata(L, lua_upvalueindex(2));
    if (*position >= view->field->item->count) {
        return 0;
    }
    const Ref__Field *member = &view->field->item->fields[(*position)++];
    lua_pushstring(L, member->name);
    struct_push_member(L, view, lua_upvalueindex(1), member);
    return 2;
}

static int struct_pairs(lua_State *L) {
    return return_iterator(L, struct_next);
}

/* Compares by the rule of a list's `index_of`. */
static int struct_is_equal(lua_State *L) {
    const View *a = view_test(L, 1);
    const View *b = view_test(L, 2);
    bool equal = a && b && !a->is_container && !b->is_container && a->field->item == b->field->item;
    if (equal) {
        Ref__List one = {.items = view_slot(L, a), .count = 1};
        equal = ref__list_index_of(&one, a->field->item, view_slot(L, b)) == 0;
    }
    lua_pushboolean(L, equal);
    return 1;
}

/* Returns a table, which does not follow later changes. */
static int struct_to_table(lua_State *L) {
    const View *view = view_test(L, 1);
    luaL_argexpected(L, view && !view->is_container, 1, "struct");
    const Ref__Type *type = view->field->item;
    Scratch scratch;
    void *copy = scratch_get(L, &scratch, type->size);
    push_struct_table(L, type, memcpy(copy, view_slot(L, view), type->size));
    return 1;
}

static void struct_metatable_build(lua_State *L, const void *key) {
    static const luaL_Reg events[] = {{"__index", struct_index},
                                      {"__newindex", struct_newindex},
                                      {"__pairs", struct_pairs},
                                      {"__eq", struct_is_equal},
                                      {NULL, NULL}};
    const Ref__Type *type = key;
    metatable_new(L, type->name, &view_mark);
    lua_newtable(L);
    add_function(L, "clone", struct_to_table);
    for (size_t i = 0; i < type->count; i++) {
        lua_pushlightuserdata(L, (void *)&type->fields[i]);
        lua_setfield(L, -2, type->fields[i].name);
    }
    luaL_setfuncs(L, events, 1);
}
