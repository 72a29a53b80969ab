/*
 * From Lua to C, under the accessors' rules. What is taken borrows from values on the stack, so
 * taking reads tables raw and never collects. take_prepare() and room_get() do, and so come first.
 */

RAISES static void refuse_type(lua_State *L, int index, const Ref__Field *field, const char *want) {
    bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    RAISE(L, "'%s': %s expected, got %s", field->name, want,
          named ? lua_tostring(L, -1) : luaL_typename(L, index));
}

RAISES static void refuse_value(lua_State *L, int index, const Ref__Field *field,
                                const Ref__Type *type) {
    const char *format = lua_type(L, index) == LUA_TSTRING ? "'%s': \"%s\" does not fit %s"
                                                           : "'%s': %s does not fit %s";
    RAISE(L, format, field->name, luaL_tolstring(L, index, NULL), type->name);
}

RAISES static void refuse_extern(lua_State *L, const Ref__Field *field) {
    RAISE(L, "'%s' is an extern, which scripts cannot use", field->name);
}

/* An enum's or a flag's text; or a uint64 beyond Lua's integers, as a float or as digits. */
static void take_other_integer(lua_State *L, int index, const Ref__Field *field,
                               const Ref__Type *type, void *value) {
    bool is_wide = type->kind == REF__UNSIGNED && type->size == sizeof(uint64_t);
    bool is_named = type->kind == REF__ENUM || type->kind == REF__FLAGS;
    uint64_t wide = 0;
    if (lua_type(L, index) == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        wide = number > 0 && number < 0x1p64 ? (uint64_t)number : 0;
    } else if (lua_type(L, index) == LUA_TSTRING && (is_wide || is_named)) {
        size_t length;
        const char *text = lua_tolstring(L, index, &length);
        if (is_named && strlen(text) == length && ref__enum_parse(type, text, value)) {
            return;
        }
        errno = 0;
        wide = strspn(text, "0123456789") == length ? strtoull(text, NULL, 10) : 0;
        wide = errno ? 0 : wide;
    } else {
        refuse_type(L, index, field, type->name);
    }
    if (!is_wide || wide <= INT64_MAX) {
        refuse_value(L, index, field, type);
    }
    ref__store_integer(value, type, wide);
}

REF__ALWAYS_INLINE void take_integer(lua_State *L, int index, const Ref__Field *field,
                                     const Ref__Type *type, void *value) {
    int is_integer = false;
    int64_t number = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &is_integer) : 0;
    if (type == &ref__int32_type && is_integer && number >= INT32_MIN && number <= INT32_MAX) {
        *(int32_t *)value = (int32_t)number;
    } else if (!is_integer) {
        take_other_integer(L, index, field, type, value);
    } else if (ref__integer_fits(type, number)) {
        ref__store_integer(value, type, (uint64_t)number);
    } else {
        refuse_value(L, index, field, type);
    }
}

REF__ALWAYS_INLINE void take_real(lua_State *L, int index, const Ref__Field *field,
                                  const Ref__Type *type, void *value) {
    if (lua_type(L, index) != LUA_TNUMBER) {
        refuse_type(L, index, field, type->name);
    }
    double number = lua_tonumber(L, index);
    if (!ref__real_fits(type, number)) {
        refuse_value(L, index, field, type);
    }
    ref__store_real(value, type, number);
}

static void take_text(lua_State *L, int index, const Ref__Field *field, const Ref__Type *type,
                      Ref__Value *value) {
    if (lua_type(L, index) != LUA_TSTRING) {
        bool is_optional_argument = !field->offset && !(field->flags & REF__REQUIRED);
        if (!is_optional_argument || !lua_isnil(L, index)) {
            refuse_type(L, index, field, "string");
        }
        value->text = (RefBytes){0};
        return;
    }
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    if (type->kind == REF__STRING && !ref__field_keeps_nul(field) && strlen(text) != length) {
        RAISE(L, "'%s': C would cut this string off at its NUL", field->name);
    }
    value->text = (RefBytes){(const uint8_t *)text, length};
}

static Ref *take_object(lua_State *L, int index, const Ref__Field *field) {
    const Handle *handle = handle_test(L, index);
    Ref *object = handle ? handle_object(L, handle) : NULL;
    if (!(handle || lua_isnil(L, index)) || !ref__object_fits(field, object)) {
        refuse_type(L, index, field, field->cls ? field->cls->name : "object");
    }
    return object;
}

static void take_struct(lua_State *L, int index, const Ref__Field *field, char *value);

/*
 * Writes an item or a key of the field, of the given type, in the form that access.h takes. Only a
 * struct or an array is written to before it is known to fit. `index` is not relative.
 */
REF__ALWAYS_INLINE void take_inline(lua_State *L, int index, const Ref__Field *field,
                                    const Ref__Type *type, void *value) {
    switch (type->kind) {
    case REF__BOOL:
        if (!lua_isboolean(L, index)) {
            refuse_type(L, index, field, "boolean");
        }
        *(bool *)value = lua_toboolean(L, index);
        break;
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
    case REF__FLAGS:
        take_integer(L, index, field, type, value);
        break;
    case REF__REAL:
        take_real(L, index, field, type, value);
        break;
    case REF__NOTHING:
        if (!lua_isboolean(L, index) || !lua_toboolean(L, index)) {
            refuse_type(L, index, field, "true");
        }
        break;
    case REF__STRUCT:
        take_struct(L, index, field, value);
        break;
    case REF__STRING:
    case REF__BYTES:
        take_text(L, index, field, type, value);
        break;
    case REF__OBJECT:
    case REF__WEAK:
        ((Ref__Value *)value)->object = take_object(L, index, field);
        break;
    case REF__EXTERN:
        refuse_extern(L, field);
    }
}

static void take(lua_State *L, int index, const Ref__Field *field, const Ref__Type *type,
                 void *value) {
    take_inline(L, index, field, type, value);
}

/* All the items of an array, from a table or from another array. */
static void take_array(lua_State *L, int index, const Ref__Field *field, char *items) {
    size_t size = field->item->size;
    View view;
    if (container_test(L, index, &view) && view.field->shape == REF__ARRAY &&
        view.field->item == field->item && view.field->length == field->length) {
        memcpy(items, view_address(L, &view) + view.field->offset, field->length * size);
        return;
    }
    if (!lua_istable(L, index)) {
        refuse_type(L, index, field, ref__field_type_text(field));
    }
    if (lua_rawlen(L, index) != field->length) {
        RAISE(L, "'%s': %d items expected, got %I", field->name, (int)field->length,
              (lua_Integer)lua_rawlen(L, index));
    }
    for (uint32_t i = 0; i < field->length; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        take(L, lua_gettop(L), field, field->item, items + (i * size));
        lua_pop(L, 1);
    }
}

static void take_member(lua_State *L, int index, const Ref__Field *member, char *value) {
    if (member->shape == REF__ARRAY) {
        take_array(L, index, member, value);
    } else {
        take(L, index, member, member->item, value);
    }
}

RAISES static void refuse_member(lua_State *L, int key, const Ref__Type *type) {
    RAISE(L, "%s has no member '%s'", type->name, luaL_tolstring(L, key, NULL));
}

RAISES static void refuse_incomplete(lua_State *L, int index, const Ref__Field *field) {
    const Ref__Field *member = field->item->fields;
    for (const Ref__Field *last = member + field->item->count - 1; member < last; member++) {
        lua_pushstring(L, member->name);
        if (lua_rawget(L, index) == LUA_TNIL && member->flags & REF__REQUIRED) {
            break;
        }
        lua_pop(L, 1);
    }
    RAISE(L, "'%s': the %s lacks '%s'", field->name, field->item->name, member->name);
}

/* From a view, or from a table, which may leave out the members that have defaults. */
static void take_struct(lua_State *L, int index, const Ref__Field *field, char *value) {
    const Ref__Type *type = field->item;
    luaL_checkstack(L, 8, NULL);
    if (!lua_istable(L, index)) {
        const View *view = marked_userdata(L, index, &struct_mark);
        if (!view || view->field->item != type) {
            refuse_type(L, index, field, type->name);
        }
        memcpy(value, view_address(L, view), type->size);
        return;
    }
    ref__store_defaults(value, type);
    size_t missing = 0;
    for (size_t i = 0; i < type->count; i++) {
        missing += type->fields[i].flags & REF__REQUIRED ? 1 : 0;
    }
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, index); lua_settop(L, key)) {
        size_t length = 0;
        const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &length) : "";
        const Ref__Field *member = ref__field_among(type->fields, type->count, name, length);
        if (!member) {
            refuse_member(L, key, type);
        }
        take_member(L, key + 1, member, value + member->offset);
        missing -= member->flags & REF__REQUIRED ? 1 : 0;
    }
    if (missing) {
        refuse_incomplete(L, index, field);
    }
}

/* Where a callback is wanted, replaces a function with one. */
static inline void take_prepare(lua_State *L, int index, const Ref__Field *field) {
    if (field->cls && field->cls->flags & REF__CALLBACK && lua_isfunction(L, index)) {
        callback_push_new(L, field->cls, index, NULL);
        lua_replace(L, index);
    }
}

/* Room for values */

typedef union Room {
    Ref__Value value;
    char bytes[256];
} Room;

/* The room itself, or a new userdata on the stack if that is too small. */
static inline void *room_get(lua_State *L, Room *room, size_t size) {
    return REF__LIKELY(size <= sizeof *room) ? room : lua_newuserdatauv(L, size, 0);
}

/* All three steps, for one item. */
static inline void *take_item(lua_State *L, int index, const Ref__Field *field, Room *room) {
    take_prepare(L, index, field);
    void *value = room_get(L, room, ref__room_size(field->item));
    take(L, index, field, field->item, value);
    return value;
}
