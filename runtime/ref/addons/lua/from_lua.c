/*
 * From Lua to C. What is *taken* has been fitted to its field, and borrows from the stack. So
 * taking reads tables raw and never collects. take_prepare() and scratch_get() do, and so come
 * first.
 */
#include "bridge.h"

RAISES static void refuse_type(lua_State *L, int index, const Ref__Field *field, const char *want) {
    bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    RAISE(L, "'%s': %s expected, got %s", field->name, want,
          named ? lua_tostring(L, -1) : luaL_typename(L, index));
}

RAISES static void refuse_extern(lua_State *L, const Ref__Field *field) {
    RAISE(L, "'%s' is an extern, which scripts cannot use", field->name);
}

RAISES static void refuse_member(lua_State *L, int key, const Ref__Type *type) {
    RAISE(L, "%s has no member '%s'", type->name, luaL_tolstring(L, key, NULL));
}

RAISES static void refuse_misfit(lua_State *L, int index, Ref__Misfit misfit,
                                 const Ref__Value *value, const Ref__Field *field,
                                 const Ref__Type *type) {
    if (type->kind == REF__EXTERN) {
        refuse_extern(L, field);
    }
    if (misfit == REF__WRONG_KIND) {
        const RefClass *cls = ref__declared_class(field, type);
        const char *name = type->kind == REF__NOTHING ? "true" : type->name;
        refuse_type(L, index, field, !ref__is_reference(type) ? name : cls ? cls->name : "object");
    }
    char text[256];
    Ref__Buffer reason = REF__BUFFER_IN(text);
    ref__format_misfit(&reason, misfit, value, field, type);
    RAISE(L, "'%s': %s", field->name, ref__buffer_text(&reason));
}

/* Returns the Lua value as it is. What no field can hold is an extern. `type` is what is wanted. */
static inline Ref__Value take_unfitted(lua_State *L, int index, const Ref__Type *type) {
    switch (lua_type(L, index)) {
    case LUA_TNIL:
        return (Ref__Value){.kind = type->kind == REF__NOTHING ? REF__EXTERN : REF__NOTHING};
    case LUA_TBOOLEAN:
        return type->kind == REF__NOTHING && lua_toboolean(L, index)
                   ? ref__value_nothing()
                   : ref__value_bool(lua_toboolean(L, index));
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? ref__value_signed(lua_tointeger(L, index))
                                       : ref__value_real(lua_tonumber(L, index));
    case LUA_TSTRING: {
        size_t length;
        const char *text = lua_tolstring(L, index, &length);
        return ref__value_text(type->kind == REF__BYTES ? REF__BYTES : REF__STRING, text, length);
    }
    default:
        break;
    }
    const Handle *handle = handle_test(L, index);
    if (!handle) {
        return (Ref__Value){.kind = REF__EXTERN};
    }
    probe_pin(L, index, handle);
    return ref__value_object(handle_object(L, handle));
}

/* Writes a plain value that is sure to fit, or returns false. It is only a short cut. */
REF__ALWAYS_INLINE bool take_quickly(lua_State *L, int index, const Ref__Type *type, void *slot) {
    int given = lua_type(L, index);
    if (given == LUA_TNUMBER && type->kind == REF__REAL) {
        double number = lua_tonumber(L, index);
        if (__builtin_fabs(number) < 0x1p24) {
            ref__store_real(slot, type, number);
            return true;
        }
    } else if (given == LUA_TNUMBER && type == &ref__int32_type) {
        int is_integer;
        lua_Integer number = lua_tointegerx(L, index, &is_integer);
        if (is_integer && number >= INT32_MIN && number <= INT32_MAX) {
            *(int32_t *)slot = (int32_t)number;
            return true;
        }
    } else if (given == LUA_TBOOLEAN && type->kind == REF__BOOL) {
        *(bool *)slot = lua_toboolean(L, index);
        return true;
    } else if (given == LUA_TNUMBER && lua_isinteger(L, index)) {
        lua_Integer number = lua_tointeger(L, index);
        if (type == &ref__int64_type || ref__integer_fits(type, number)) {
            ref__store_integer(slot, type, (uint64_t)number);
            return true;
        }
    } else if (given == LUA_TSTRING && type->kind == REF__ENUM) {
        size_t length;
        const char *name = lua_tolstring(L, index, &length);
        return strlen(name) == length && ref__enum_parse(type, name, slot);
    }
    return false;
}

static Ref__Value take_value(lua_State *L, int index, const Ref__Field *field, void *room);

/* Writes an item of the field as C passes it. `index` is not relative. */
REF__ALWAYS_INLINE void take_argument(lua_State *L, int index, const Ref__Field *field,
                                      void *argument) {
    if (!take_quickly(L, index, field->item, argument)) {
        Ref__Value value = take_value(L, index, field, argument);
        ref__value_to_argument(&value, argument);
    }
}

/* Writes all the items of an array, from a table or from another array. */
static void take_array(lua_State *L, int index, const Ref__Field *field, char *items) {
    size_t size = field->item->size;
    const View *view = view_test(L, index);
    if (view && view->is_container && view->field->shape == REF__ARRAY &&
        view->field->item == field->item && view->field->length == field->length) {
        memcpy(items, view_slot(L, view), field->length * size);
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
        take_argument(L, lua_gettop(L), field, items + (i * size));
        lua_pop(L, 1);
    }
}

/* Writes a struct from a view, or from a table, which may leave out members that have defaults. */
static void take_struct(lua_State *L, int index, const Ref__Field *field, char *room) {
    const Ref__Type *type = field->item;
    luaL_checkstack(L, 8, NULL);
    if (!lua_istable(L, index)) {
        const View *view = view_test(L, index);
        if (!view || view->is_container || view->field->item != type) {
            refuse_type(L, index, field, type->name);
        }
        memcpy(room, view_slot(L, view), type->size);
        return;
    }
    ref__store_defaults(room, type);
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
        if (member->shape == REF__ARRAY) {
            take_array(L, key + 1, member, room + member->offset);
        } else {
            take_argument(L, key + 1, member, room + member->offset);
        }
        missing -= member->flags & REF__REQUIRED ? 1 : 0;
    }
    for (size_t i = 0; missing && i < type->count; i++, lua_pop(L, 1)) {
        const Ref__Field *member = &type->fields[i];
        lua_pushstring(L, member->name);
        if (lua_rawget(L, index) == LUA_TNIL && member->flags & REF__REQUIRED) {
            RAISE(L, "'%s': the %s lacks '%s'", field->name, type->name, member->name);
        }
    }
    if (missing) {
        RAISE(L, "'%s': the %s is incomplete", field->name, type->name);
    }
}

/* Returns an item of the field. A struct is written to `room`. */
static Ref__Value take_value(lua_State *L, int index, const Ref__Field *field, void *room) {
    const Ref__Type *type = field->item;
    if (type->kind == REF__STRUCT && !lua_isnil(L, index)) {
        take_struct(L, index, field, room);
        return ref__value_struct(room, type);
    }
    Ref__Value value = take_unfitted(L, index, type);
    Ref__Misfit misfit = type->kind == REF__EXTERN ? REF__IS_EXTERN : ref__value_fit(&value, field);
    if (misfit) {
        refuse_misfit(L, index, misfit, &value, field, type);
    }
    return value;
}

/* Returns a map's key or a set's member. */
static inline Ref__Value take_key(lua_State *L, int index, const Ref__Field *field) {
    const Ref__Type *type = ref__key_type(field);
    Ref__Value key = take_unfitted(L, index, type);
    if (key.kind == REF__STRING && type->kind == REF__STRING &&
        strlen(key.string) == key.text.size) {
        key.type = type;
        return key; /* the commonest key needs no fitting */
    }
    Ref__Misfit misfit = ref__value_fit_key(&key, field);
    if (misfit) {
        refuse_misfit(L, index, misfit, &key, field, type);
    }
    return key;
}

/* Where a callback is wanted, replaces a function with one. Collects. */
static inline void take_prepare(lua_State *L, int index, const Ref__Field *field) {
    if (field->cls && field->cls->flags & REF__CALLBACK && lua_isfunction(L, index)) {
        relay_push_new(L, field->cls, index, NULL);
        lua_replace(L, index);
    }
}

/* All three steps, for one item. Collects. */
static inline Ref__Value take_item(lua_State *L, int index, const Ref__Field *field,
                                   Scratch *scratch) {
    take_prepare(L, index, field);
    return take_value(L, index, field, scratch_get(L, scratch, field->item->size));
}

/* Likewise for a single field or a member, or for all of an array. */
static Ref__Value take_whole(lua_State *L, int index, const Ref__Field *field, Scratch *scratch) {
    if (field->shape != REF__ARRAY) {
        return take_item(L, index, field, scratch);
    }
    char *items = scratch_get(L, scratch, field->item->size * field->length);
    take_array(L, index, field, items);
    return (Ref__Value){.data = items, .kind = REF__STRUCT, .type = field->item};
}
