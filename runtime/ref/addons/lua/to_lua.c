/* From C to Lua. Each function pushes one value, and has read all of it before it collects. */
#include "bridge.h"

#include "../../inspect/digits.h"

/* Beyond Lua's integers, the number becomes a string of digits. */
static void push_unsigned(lua_State *L, uint64_t number) {
    char digits[REF__NUMBER_ROOM];
    if (number <= INT64_MAX) {
        lua_pushinteger(L, (lua_Integer)number);
    } else {
        lua_pushlstring(L, digits, (size_t)(ref__write_integer(digits, number, false) - digits));
    }
}

static void push_struct_table(lua_State *L, const Ref__Type *type, const char *copy) {
    luaL_checkstack(L, 4, NULL);
    lua_createtable(L, 0, (int)type->count);
    for (const Ref__Field *member = type->fields; member < type->fields + type->count; member++) {
        if (member->shape == REF__ARRAY) {
            lua_createtable(L, (int)member->length, 0);
            for (uint32_t i = 0; i < member->length; i++) {
                push_slot(L, NULL, member->item, ref__field_slot_at(member, copy, i));
                lua_rawseti(L, -2, (lua_Integer)i + 1);
            }
        } else {
            push_slot(L, NULL, member->item, copy + member->offset);
        }
        lua_setfield(L, -2, member->name);
    }
}

/* A struct becomes a table, so it must be a copy that no script can reach. An extern is nil. */
static void push_value(lua_State *L, Bridge *bridge, const Ref__Value *value) {
    switch (value->kind) {
    case REF__BOOL:
        lua_pushboolean(L, value->integer != 0);
        break;
    case REF__SIGNED:
        lua_pushinteger(L, (lua_Integer)value->integer);
        break;
    case REF__UNSIGNED:
    case REF__FLAGS:
        push_unsigned(L, value->integer);
        break;
    case REF__REAL:
        lua_pushnumber(L, value->real);
        break;
    case REF__ENUM:
        if (!lua_pushstring(L, ref__enum_name(value->type, (int64_t)value->integer))) {
            lua_pop(L, 1); /* C can store a number that has no name */
            lua_pushinteger(L, (lua_Integer)value->integer);
        }
        break;
    case REF__STRUCT:
        push_struct_table(L, value->type, value->data);
        break;
    case REF__STRING:
    case REF__BYTES:
        lua_pushlstring(L, value->string, value->text.size);
        break;
    case REF__OBJECT:
    case REF__WEAK:
        handle_push(L, bridge, value->object);
        break;
    case REF__NOTHING:
    case REF__EXTERN:
        lua_pushnil(L);
        break;
    }
}

/* The commonest types need no Ref__Value. A union's empty case is true. */
REF__ALWAYS_INLINE void push_slot(lua_State *L, Bridge *bridge, const Ref__Type *type,
                                  const void *slot) {
    if (type == &ref__int32_type) {
        lua_pushinteger(L, *(const int32_t *)slot);
    } else if (ref__is_reference(type)) {
        handle_push(L, bridge, ref__load_object(slot));
    } else if (type->kind == REF__REAL) {
        lua_pushnumber(L, type->size == sizeof(float) ? (double)*(const float *)slot
                                                      : *(const double *)slot);
    } else if (type->kind == REF__BOOL || type->kind == REF__NOTHING) {
        lua_pushboolean(L, !type->size || *(const bool *)slot);
    } else if (type == &ref__int64_type) {
        lua_pushinteger(L, *(const int64_t *)slot);
    } else if (ref__is_text(type)) {
        lua_pushlstring(L, ref__text_data(slot), ref__text_length(slot));
    } else {
        Ref__Value value = ref__value_load(slot, type);
        push_value(L, bridge, &value);
    }
}
