/* Calls from C to Lua: callbacks that a function answers. No error leaves one. */
#include "bridge.h"

/* Lua bounds each thread's nesting, but a callback starts again from the main thread's. */
#define MOST_STACK_FOR_CALLBACKS ((uintptr_t)256 * 1024)

typedef struct RelayCall {
    const Relay *relay;
    const Ref__Method *method;
    Ref *target;
    void *const *arguments;
    Ref__Buffer values; /* each argument's Ref__Value, followed by its text if it has any */
    void *result;
} RelayCall;

/* Text may be borrowed from a field, which a finalizer could change before it is pushed. */
static bool relay_copy_values(RelayCall *call) {
    for (size_t i = 0; i < call->method->parameter_count; i++) {
        const Ref__Type *type = call->method->parameters[i].item;
        Ref__Value value = ref__value_from_argument(call->arguments[i], type);
        ref__buffer_push(&call->values, &value, sizeof value);
        if (ref__is_text(type) && value.kind != REF__NOTHING && value.text.size) {
            ref__buffer_push(&call->values, value.text.data, value.text.size);
        }
    }
    return !call->values.failed;
}

/* The current pool keeps what the result points at. */
static void relay_take_result(lua_State *L, const Ref__Field *field, void *result) {
    Scratch scratch;
    Ref__Value value = take_item(L, lua_gettop(L), field, &scratch);
    if (value.kind == REF__OBJECT && value.object) {
        if (!ref__autorelease(ref__retain(value.object))) {
            bridge_raise_error(L, ref_last_error());
        }
    } else if (value.kind == REF__STRING || value.kind == REF__BYTES) {
        RefString *copy = ref_string_create("");
        if (!copy || !ref_string_set_value_n(copy, value.string, value.text.size)) {
            bridge_raise_error(L, ref_last_error());
        }
        value.string = ref_string_get_value(copy);
    }
    ref__value_to_argument(&value, result);
}

static int relay_call_function(lua_State *L) {
    const RelayCall *call = lua_touserdata(L, 1);
    Bridge *bridge = call->relay->bridge;
    luaL_checkstack(L, (int)call->method->parameter_count + LUA_MINSTACK, NULL);
    attachment_push(L, bridge, call->relay);
    if (call->target) {
        handle_push(L, bridge, call->target);
    }
    const char *next = call->values.data;
    for (size_t i = 0; i < call->method->parameter_count; i++) {
        Ref__Value value;
        memcpy(&value, next, sizeof value);
        next += sizeof value;
        if (value.kind == REF__STRING || value.kind == REF__BYTES) {
            value.string = next;
            next += value.text.size;
        }
        push_value(L, bridge, &value);
    }
    lua_call(L, lua_gettop(L) - 2, 1);
    if (call->method->result) {
        relay_take_result(L, call->method->result, call->result);
    }
    return 0;
}

static int relay_add_traceback(lua_State *L) {
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

/* A state's warnings may be off, or go nowhere, and nothing tells which. So stderr has it too. */
static void relay_report(lua_State *L, const RefClass *cls, const char *message) {
    fprintf(stderr, "refgen: error in %s: %s\n", cls->name, message);
    lua_warning(L, "error in ", true);
    lua_warning(L, cls->name, true);
    lua_warning(L, ": ", true);
    lua_warning(L, message, false);
}

static void relay_call_protected(lua_State *L, const RefClass *cls, RelayCall *call) {
    int top = lua_gettop(L);
    call_frame_retain(call->method, call->arguments);
    lua_pushcfunction(L, relay_add_traceback);
    lua_pushcfunction(L, relay_call_function);
    lua_pushlightuserdata(L, call);
    if (lua_pcall(L, 1, 0, top + 1) != LUA_OK) {
        bool is_string = lua_type(L, -1) == LUA_TSTRING;
        relay_report(L, cls, is_string ? lua_tostring(L, -1) : "(not a string)");
    }
    lua_settop(L, top);
    call_frame_release(call->method, call->arguments);
}

static void relay_run(Ref__Relay *base, const RefClass *cls, Ref *target, void *const *arguments,
                      void *result) {
    const Relay *relay = (const Relay *)base;
    Bridge *bridge = relay->bridge;
    if (!bridge) {
        return;
    }
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    uintptr_t outer = bridge->first_frame;
    uintptr_t first = bridge->first_frame = outer ? outer : here;
    RelayCall call = {relay, cls->details->signatures, target, arguments, .result = result};
    if ((first > here ? first - here : here - first) > MOST_STACK_FOR_CALLBACKS) {
        relay_report(bridge->main, cls, "C stack overflow");
    } else if (!lua_checkstack(bridge->main, 3) || !relay_copy_values(&call)) {
        relay_report(bridge->main, cls, "not enough memory");
    } else {
        relay_call_protected(bridge->main, cls, &call);
    }
    ref__buffer_free(&call.values);
    bridge->first_frame = outer;
}

static void relay_free(void *context) {
    Relay *relay = context;
    if (relay->bridge) {
        link_remove(&relay->link);
        shelf_remove(relay->bridge, SHELF_ATTACHED, relay);
    }
    ref__free(relay, sizeof *relay);
}

/* Pushes a callback for the function at that index. `target` may be NULL. Collects. */
static void relay_push_new(lua_State *L, const RefClass *cls, int function, Handle *target) {
    Bridge *bridge = bridge_of(L);
    Ref *bound = target ? handle_object(L, target) : NULL;
    Relay *relay = ref__allocate(sizeof *relay);
    if (!relay) {
        bridge_raise_error(L, REF_ERROR_MEMORY);
    }
    *relay = (Relay){.base.run = relay_run};
    Ref *callback = ref__callback_new_relayed(cls, &relay->base, relay_free, bound);
    if (!callback) {
        relay_free(relay);
        bridge_raise_error(L, ref_last_error());
    }
    handle_push_owned(L, bridge, callback);
    lua_pushvalue(L, function);
    shelf_put(L, bridge, SHELF_ATTACHED, relay);
    lua_pop(L, 1);
    relay->bridge = bridge;
    link_push(&bridge->relays, &relay->link);
    pressure_add_attachment(L, bridge);
}
