/* A signal's own verbs. */
#include "bridge.h"

/* Takes a callback, a function, or a target and a function. Returns the callback. */
static int verb_connect(lua_State *L) {
    const View *view = view_check_writable(L, SHAPE_BIT(SIGNAL), 3);
    if (!lua_isnil(L, 3)) {
        luaL_checktype(L, 3, LUA_TFUNCTION);
        relay_push_new(L, view->field->cls, 3, handle_check(L, 2, NULL));
        lua_replace(L, 2);
    }
    luaL_argexpected(L, !lua_isnil(L, 2), 2, "function");
    Scratch scratch;
    Ref *callback = take_item(L, 2, view->field, &scratch).object;
    Ref__Signal *signal = view_slot(L, view);
    HostCall call = host_begin(view->handle->object);
    host_finish(L, call, ref__signal_connect(call.object, signal, callback));
    lua_settop(L, 2);
    return 1;
}

/* Whether it is bound to `target`, unless that is NULL, and runs `function`, unless that is 0. */
static bool listener_matches(lua_State *L, Bridge *bridge, const Ref__Callback *callback,
                             const Ref *target, int function) {
    if (!callback || (target && callback->target.ref__target != target)) {
        return false;
    }
    size_t copies;
    attachment_push(L, bridge, ref__callback_relay_of(&callback->header, &copies));
    bool matches = !function || lua_rawequal(L, function, -1);
    lua_pop(L, 1);
    return matches;
}

/* Takes what `connect` took or returned. A target alone loses all of its listeners. */
static int verb_disconnect(lua_State *L) {
    const View *view = view_check_writable(L, SHAPE_BIT(SIGNAL), 3);
    int function = !lua_isnil(L, 3) ? 3 : lua_isfunction(L, 2) ? 2 : 0;
    if (function) {
        luaL_checktype(L, function, LUA_TFUNCTION);
    }
    bool is_given = function != 2 && (function || !lua_isnil(L, 2));
    Ref *given = is_given ? handle_object(L, handle_check(L, 2, NULL)) : NULL;
    Ref__Signal *signal = view_slot(L, view);
    HostCall call = host_begin(view->handle->object);
    bool found = false;
    if (!function && (!given || given->ref__class == view->field->cls)) {
        found = ref__signal_disconnect(signal, given);
    } else {
        const Ref__Callback *current = function ? ref__signal_current(signal) : NULL;
        Ref__Emit emit = ref__emit_begin(call.object, signal); /* so no listener moves */
        if (listener_matches(L, view->handle->bridge, current, given, function)) {
            found = ref__signal_disconnect(signal, current); /* it needs no search */
        }
        for (Ref__Items items = {0};
             !(found && function) && ref__field_next(view->field, call.object, &items);) {
            const Ref__Callback *callback = (const Ref__Callback *)ref__load_object(items.item);
            if (listener_matches(L, view->handle->bridge, callback, given, function)) {
                found = ref__signal_disconnect(signal, callback);
            }
        }
        ref__emit_end(&emit);
    }
    host_end(call);
    lua_pushboolean(L, found);
    return 1;
}

static int verb_emit(lua_State *L) {
    const View *view = view_check_writable(L, SHAPE_BIT(SIGNAL), lua_gettop(L) + !lua_gettop(L));
    const Ref__Method *method = view->field->cls->details->signatures;
    CallFrame frame;
    call_frame_fill(L, method, &frame);

    Ref__Signal *signal = view_slot(L, view);
    HostCall call = host_begin(view->handle->object);
    call_frame_retain(method, frame.addresses);
    Ref__Emit emit = ref__emit_begin(call.object, signal);
    for (Ref__Call listener; ref__emit_next(&emit, &listener); ref__call_end(&listener)) {
        method->invoke(listener.callback, frame.addresses, NULL);
    }
    ref__emit_end(&emit);
    call_frame_release(method, frame.addresses);
    host_end(call);
    return 0;
}
