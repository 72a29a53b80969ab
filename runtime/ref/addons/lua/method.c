/* Calls from Lua to C: methods, and a callback's `call`. */
#include "bridge.h"

/* Takes the arguments from 2 on, where a missing one is nil. Collects before it takes any. */
REF__ALWAYS_INLINE void call_frame_fill(lua_State *L, const Ref__Method *method, CallFrame *frame) {
    const Ref__Field *parameters = method->parameters;
    int count = (int)method->parameter_count;
    if (count && lua_gettop(L) <= count) {
        luaL_checkstack(L, count + LUA_MINSTACK, NULL);
        lua_settop(L, count + 1);
    }
    size_t size = method->result ? ref__room_size(method->result->item) : 0;
    size_t result_size = size;
    frame->has_objects = false;
    for (int i = 0; i < count; i++) {
        size += ref__room_size(parameters[i].item);
        if (parameters[i].item->kind == REF__OBJECT) {
            frame->has_objects = true;
            take_prepare(L, i + 2, &parameters[i]);
        }
    }
    char *next = scratch_get(L, &frame->scratch, size + ((size_t)count * sizeof(void *)));
    frame->result = next;
    frame->addresses = (void **)(void *)(next + size);
    next += result_size;
    for (int i = 0; i < count; i++) {
        take_argument(L, i + 2, &parameters[i], next);
        frame->addresses[i] = next;
        next += ref__room_size(parameters[i].item);
    }
}

static void call_frame_retain(const Ref__Method *method, void *const *addresses) {
    for (size_t i = 0; i < method->parameter_count; i++) {
        if (method->parameters[i].item->kind == REF__OBJECT) {
            ref__retain(ref__load_object(addresses[i]));
        }
    }
}

static void call_frame_release(const Ref__Method *method, void *const *addresses) {
    for (size_t i = 0; i < method->parameter_count; i++) {
        if (method->parameters[i].item->kind == REF__OBJECT) {
            ref__release(ref__load_object(addresses[i]));
        }
    }
}

/* A result that has to be pushed before its call ends. */
typedef struct BorrowedResult {
    Bridge *bridge;
    Ref__Value value;
} BorrowedResult;

static int method_push_result(lua_State *L) {
    const BorrowedResult *result = lua_touserdata(L, 1);
    push_value(L, result->bridge, &result->value);
    return 1;
}

/* A method closure's first upvalue. The second keeps `metatable` alive. */
typedef struct MethodBinding {
    const Ref__Method *method;
    const RefClass *cls;
    const void *metatable; /* that of the handles which need no further check */
} MethodBinding;

static inline Handle *method_self(lua_State *L, const MethodBinding *binding) {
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
    const MethodBinding *binding = lua_touserdata(L, lua_upvalueindex(1));
    const Ref__Method *method = binding->method;
    const Handle *self = method_self(L, binding);
    const Ref__Type *type = method->result ? method->result->item : NULL;
    bool is_borrowed = type && !ref__is_plain(type);
    if (is_borrowed) {
        if (type->kind == REF__EXTERN) {
            refuse_extern(L, method->result);
        }
        luaL_checkstack(L, 2 * LUA_MINSTACK, NULL); /* or growing it later might collect */
    }
    CallFrame frame;
    call_frame_fill(L, method, &frame);
    probe_pin(L, 1, self);

    HostCall call = host_begin(handle_object(L, self));
    if (frame.has_objects) {
        call_frame_retain(method, frame.addresses);
    }
    method->invoke(call.object, frame.addresses, frame.result);
    bool failed = false;
    if (is_borrowed) {
        BorrowedResult result = {self->bridge, ref__value_from_argument(frame.result, type)};
        failed = !bridge_protect(L, method_push_result, 0, &result);
    }
    if (frame.has_objects) {
        call_frame_release(method, frame.addresses);
    }
    host_end(call);

    if (failed) {
        return lua_error(L);
    }
    if (is_borrowed) {
        pressure_add_result(L, lua_touserdata(L, -1));
    } else if (type) {
        push_slot(L, self->bridge, type, frame.result);
    }
    return type != NULL;
}

/* Adds the class's methods to the table on top. `metatable` is the index of the class's own. */
static void add_methods(lua_State *L, const RefClass *cls, int metatable) {
    for (const RefClass *level = cls; level; level = level->parent) {
        for (size_t i = 0; i < level->details->signature_count; i++) {
            const Ref__Method *method = &level->details->signatures[i];
            MethodBinding *binding = lua_newuserdatauv(L, sizeof *binding, 0);
            *binding = (MethodBinding){method, level, lua_topointer(L, metatable)};
            lua_pushvalue(L, metatable);
            lua_pushcclosure(L, method_call, 2);
            lua_setfield(L, -2, method->name);
        }
    }
}
