/*
 * A stretch of C that may run users' code, and never raises. It keeps an object alive, and its end
 * releases what was autoreleased meanwhile, so that a script's loop does not fill the host's pool.
 */

typedef struct Scope {
    Ref *object;
    RefPool pool;
} Scope;

static inline Scope scope_begin(Ref *object) {
    return (Scope){ref__retain(object), ref_pool_push("lua")};
}

static inline void scope_end(Scope scope) {
    ref__release(scope.object);
    ref_pool_pop(scope.pool);
}

/* Ends it, then raises the runtime's error unless the work `succeeded`. */
static void scope_finish(lua_State *L, Scope scope, bool succeeded) {
    RefError error = succeeded ? REF_ERROR_NONE : ref_last_error();
    scope_end(scope);
    if (!succeeded) {
        raise_failure(L, error);
    }
}

static void release_in_scope(Ref *owned) {
    Scope scope = scope_begin(NULL);
    scope.object = owned;
    scope_end(scope);
}
