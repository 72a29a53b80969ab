/* A signal's own verbs. */

static inline Ref__Signal *signal_of(const View *view, const Ref *owner) {
    return ref__field_address(view->field, owner);
}

/* Takes a callback, a function, or a target and a function. Gives the callback. */
static int signal_connect(lua_State *L) {
    View view = container_check_writable(L, SHAPE(SIGNAL), 3);
    if (!lua_isnil(L, 3)) {
        luaL_checktype(L, 3, LUA_TFUNCTION);
        callback_push_new(L, view.field->cls, 3, handle_check(L, 2, NULL));
        lua_replace(L, 2);
    }
    take_prepare(L, 2, view.field);
    luaL_argexpected(L, !lua_isnil(L, 2), 2, "function");
    Ref *callback = take_object(L, 2, view.field);
    Scope scope = scope_begin(handle_object(L, view.handle));
    scope_finish(L, scope,
                 ref__signal_connect(scope.object, signal_of(&view, scope.object), callback));
    lua_settop(L, 2);
    return 1;
}

/* The first callback that runs the function at `index`, and is bound to `target` if that is one. */
static Ref *signal_find(lua_State *L, const View *view, const Ref *target, int index) {
    const Ref *owner = handle_object(L, view->handle);
    for (Ref__Items items = {0}; ref__field_next(view->field, owner, &items);) {
        Ref *callback = ref__load_object(items.item);
        if (callback && (!target || ((Ref__Callback *)callback)->target.ref__target == target) &&
            callback_runs(L, view->handle->bridge, callback, index)) {
            return callback;
        }
    }
    return NULL;
}

/* Takes what `connect` took or gave. */
static int signal_disconnect(lua_State *L) {
    View view = container_check_writable(L, SHAPE(SIGNAL), 3);
    const Ref *callback;
    if (!lua_isnil(L, 3)) {
        luaL_checktype(L, 3, LUA_TFUNCTION);
        callback = signal_find(L, &view, handle_object(L, handle_check(L, 2, NULL)), 3);
    } else if (lua_isfunction(L, 2)) {
        callback = signal_find(L, &view, NULL, 2);
    } else {
        callback = take_object(L, 2, view.field);
    }
    Scope scope = scope_begin(handle_object(L, view.handle));
    bool found = ref__signal_disconnect(signal_of(&view, scope.object), callback);
    scope_end(scope);
    lua_pushboolean(L, found);
    return 1;
}

static int signal_emit(lua_State *L) {
    View view = container_check(L, SHAPE(SIGNAL));
    view_require_writable(L, &view);
    const Ref__Method *method = view.field->cls->details->signatures;
    Arguments arguments;
    arguments_take(L, 2, method, &arguments);

    Scope scope = scope_begin(handle_object(L, view.handle));
    arguments_retain(method, arguments.addresses);
    Ref__Emit emit = ref__emit_begin(scope.object, signal_of(&view, scope.object));
    for (Ref__Call call; ref__emit_next(&emit, &call); ref__call_end(&call)) {
        method->invoke(call.callback, arguments.addresses, NULL);
    }
    ref__emit_end(&emit);
    arguments_release(method, arguments.addresses);
    scope_end(scope);
    return 0;
}
