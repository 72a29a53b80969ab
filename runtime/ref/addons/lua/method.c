/* Calls from Lua to C: methods, and a callback's `call`. */

typedef struct Arguments {
    void **addresses;
    void *result;
    bool has_objects;
    Room room;
} Arguments;

/* Takes them from `first` on, where a missing one is nil. Collects before it takes any. */
REF__ALWAYS_INLINE void arguments_take(lua_State *L, int first, const Ref__Method *method,
                                       Arguments *arguments) {
    const Ref__Field *parameters = method->parameters;
    int count = (int)method->parameter_count;
    if (count && lua_gettop(L) < first + count - 1) {
        luaL_checkstack(L, count + LUA_MINSTACK, NULL);
        lua_settop(L, first + count - 1);
    }
    size_t size = method->result ? ref__room_size(method->result->item) : 0;
    size_t result_size = size;
    arguments->has_objects = false;
    for (int i = 0; i < count; i++) {
        size += ref__room_size(parameters[i].item);
        if (parameters[i].item->kind == REF__OBJECT) {
            arguments->has_objects = true;
            take_prepare(L, first + i, &parameters[i]);
        }
    }
    char *next = room_get(L, &arguments->room, size + ((size_t)count * sizeof(void *)));
    arguments->result = next;
    arguments->addresses = (void **)(void *)(next + size);
    next += result_size;
    for (int i = 0; i < count; i++) {
        take_inline(L, first + i, &parameters[i], parameters[i].item, next);
        arguments->addresses[i] = next;
        next += ref__room_size(parameters[i].item);
    }
}

static void arguments_retain(const Ref__Method *method, void *const *addresses) {
    for (size_t i = 0; i < method->parameter_count; i++) {
        if (method->parameters[i].item->kind == REF__OBJECT) {
            ref__retain(ref__load_object(addresses[i]));
        }
    }
}

static void arguments_release(const Ref__Method *method, void *const *addresses) {
    for (size_t i = 0; i < method->parameter_count; i++) {
        if (method->parameters[i].item->kind == REF__OBJECT) {
            ref__release(ref__load_object(addresses[i]));
        }
    }
}

/* A borrowed result, which has to be pushed before its scope ends. */
typedef struct Result {
    Bridge *bridge;
    const Ref__Type *type;
    const void *value;
} Result;

static int result_push(lua_State *L) {
    const Result *result = lua_touserdata(L, 1);
    push_value(L, result->bridge, result->type, result->value);
    return 1;
}

/* A method closure's first upvalue. The second keeps `metatable` alive. */
typedef struct Binding {
    const Ref__Method *method;
    const RefClass *cls;
    const void *metatable; /* that of handles which need no further check; or NULL */
} Binding;

static inline Handle *binding_self(lua_State *L, const Binding *binding) {
    Handle *handle = lua_touserdata(L, 1);
    if (handle && lua_getmetatable(L, 1)) {
        const void *metatable = lua_topointer(L, -1);
        lua_pop(L, 1);
        if (REF__LIKELY(metatable == binding->metatable)) {
            return handle;
        }
    }
    return handle_check(L, 1, binding->cls);
}

static int method_call(lua_State *L) {
    const Binding *binding = lua_touserdata(L, lua_upvalueindex(1));
    const Ref__Method *method = binding->method;
    const Handle *self = binding_self(L, binding);
    const Ref__Type *type = method->result ? method->result->item : NULL;
    bool is_borrowed = type && !ref__is_plain(type);
    if (is_borrowed) {
        if (type->kind == REF__EXTERN) {
            refuse_extern(L, method->result);
        }
        luaL_checkstack(L, 2 * LUA_MINSTACK, NULL); /* or protect() might collect, to grow it */
    }
    Arguments arguments;
    arguments_take(L, 2, method, &arguments);

    Scope scope = scope_begin(handle_object(L, self));
    if (arguments.has_objects) {
        arguments_retain(method, arguments.addresses);
    }
    method->invoke(scope.object, arguments.addresses, arguments.result);
    bool failed =
        is_borrowed && !protect(L, result_push, &(Result){self->bridge, type, arguments.result});
    if (arguments.has_objects) {
        arguments_release(method, arguments.addresses);
    }
    scope_end(scope);

    if (failed) {
        return lua_error(L);
    }
    if (is_borrowed) {
        pace_result(L, lua_touserdata(L, -1));
    } else if (type) {
        push_slot(L, self->bridge, type, arguments.result);
    }
    return type != NULL;
}

/* Adds the class's methods to the table on top. `metatable` is the index of its own, or 0. */
static void methods_add(lua_State *L, const RefClass *cls, int metatable) {
    for (const RefClass *level = cls; level; level = level->parent) {
        for (size_t i = 0; i < level->details->signature_count; i++) {
            Binding *binding = lua_newuserdatauv(L, sizeof *binding, 0);
            *binding = (Binding){&level->details->signatures[i], level, NULL};
            if (metatable) {
                binding->metatable = lua_topointer(L, metatable);
                lua_pushvalue(L, metatable);
            }
            lua_pushcclosure(L, method_call, metatable ? 2 : 1);
            lua_setfield(L, -2, binding->method->name);
        }
    }
}
