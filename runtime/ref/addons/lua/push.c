/* From C to Lua. Each function pushes one value, and has read all of it before it collects. */

/* Beyond Lua's integers, it is a string of digits. */
static void push_uint64(lua_State *L, uint64_t number) {
    if (number <= INT64_MAX) {
        lua_pushinteger(L, (lua_Integer)number);
    } else {
        char digits[sizeof "18446744073709551615"];
        snprintf(digits, sizeof digits, "%" PRIu64, number);
        lua_pushstring(L, digits);
    }
}

/* C can store a number that has no name. */
static void push_enum(lua_State *L, const Ref__Type *type, int64_t number) {
    const char *name = ref__enum_name(type, number);
    if (name) {
        lua_pushstring(L, name);
    } else {
        lua_pushinteger(L, number);
    }
}

static void push_table(lua_State *L, const Ref__Type *type, const char *copy);

/* A struct becomes a table, so it must be a copy that no script can reach. An extern is nil. */
REF__ALWAYS_INLINE void push_slot(lua_State *L, Bridge *bridge, const Ref__Type *type,
                                  const void *slot) {
    switch (type->kind) {
    case REF__BOOL:
        lua_pushboolean(L, *(const bool *)slot);
        break;
    case REF__SIGNED:
        lua_pushinteger(L, type->size == sizeof(int32_t) ? *(const int32_t *)slot
                                                         : (int64_t)ref__load_integer(slot, type));
        break;
    case REF__UNSIGNED:
    case REF__FLAGS:
        push_uint64(L, ref__load_integer(slot, type));
        break;
    case REF__REAL:
        lua_pushnumber(L, type->size == sizeof(float) ? (double)*(const float *)slot
                                                      : *(const double *)slot);
        break;
    case REF__ENUM:
        push_enum(L, type, (int64_t)ref__load_integer(slot, type));
        break;
    case REF__NOTHING:
        lua_pushboolean(L, true);
        break;
    case REF__STRUCT:
        push_table(L, type, slot);
        break;
    case REF__STRING:
    case REF__BYTES:
        lua_pushlstring(L, ref__text_data(slot), ref__text_length(slot));
        break;
    case REF__OBJECT:
    case REF__WEAK:
        handle_push(L, bridge, ref__load_object(slot));
        break;
    case REF__EXTERN:
        lua_pushnil(L);
        break;
    }
}

/* Like push_slot(), for an argument or a result as C passes it. */
static void push_value(lua_State *L, Bridge *bridge, const Ref__Type *type, const void *value) {
    if (type->kind == REF__STRING) {
        lua_pushstring(L, *(const char *const *)value);
    } else if (type->kind == REF__BYTES) {
        lua_pushlstring(L, (const char *)((const RefBytes *)value)->data,
                        ((const RefBytes *)value)->size);
    } else {
        push_slot(L, bridge, type, value);
    }
}

static void push_table(lua_State *L, const Ref__Type *type, const char *copy) {
    luaL_checkstack(L, 4, NULL);
    lua_createtable(L, 0, (int)type->count);
    for (const Ref__Field *member = type->fields; member < type->fields + type->count; member++) {
        if (member->shape == REF__ARRAY) {
            lua_createtable(L, (int)member->length, 0);
            for (uint32_t i = 0; i < member->length; i++) {
                push_value(L, NULL, member->item, ref__field_slot_at(member, copy, i));
                lua_rawseti(L, -2, (lua_Integer)i + 1);
            }
        } else {
            push_value(L, NULL, member->item, copy + member->offset);
        }
        lua_setfield(L, -2, member->name);
    }
}
