/* Callbacks: a function, with its context or a weak reference to its target. */
#include "events.h"

/* A context that needs freeing, and how many copies of a callback have it. */
typedef struct Ref__Keeper {
    size_t copies; /* atomic, since a copy may move to another thread */
    void *context;
    void (*free_context)(void *);
} Keeper;

const Ref__Field ref__callback_target = {
    .name = REF__TYPED("target", "weak<Ref>"),
    .item = &ref__weak_type,
    .offset = offsetof(Ref__Callback, target),
    .flags = REF__READONLY | REF__UNCOMPARED | REF__JSON_SKIP,
};

/* What a new callback is made of. */
typedef struct CallbackParts {
    Ref__Function function;
    void *context;
    void (*free_context)(void *);
    Ref *target;
} CallbackParts;

/* The callback takes over the context only when nothing more can fail. */
static Ref *callback_new(const RefClass *cls, CallbackParts parts, bool pooled, void *caller) {
    Ref__Callback *callback =
        ref__require(parts.function != NULL) ? ref__object_new_slow(cls, caller) : NULL;
    if (!callback) {
        return NULL;
    }
    Keeper *keeper = NULL;
    if (!ref__weak_set(&callback->target, parts.target) ||
        (parts.free_context && !(keeper = ref__allocate(sizeof *keeper)))) {
        return release_and_fail(&callback->header, ref_last_error());
    }
    if (pooled && !ref__autorelease(&callback->header)) {
        if (keeper) {
            ref__free(keeper, sizeof *keeper);
        }
        return NULL;
    }
    if (keeper) {
        *keeper = (Keeper){1, parts.context, parts.free_context};
    }
    callback->function = parts.function;
    callback->context = parts.context;
    callback->keeper = keeper;
    callback->bound = parts.target != NULL;
    return &callback->header;
}

Ref *ref__callback_new(const RefClass *cls, Ref__Function function, void *context,
                       void (*free_context)(void *), bool pooled) {
    return callback_new(cls, (CallbackParts){function, context, free_context, NULL}, pooled,
                        REF__CALLER());
}

Ref *ref__callback_new_bound(const RefClass *cls, Ref__Function function, Ref *target,
                             bool pooled) {
    CallbackParts parts = {function, NULL, NULL, target};
    return ref__require(target != NULL) ? callback_new(cls, parts, pooled, REF__CALLER()) : NULL;
}

Ref *ref__callback_new_relayed(const RefClass *cls, Ref__Relay *relay, void (*free_relay)(void *),
                               Ref *target) {
    CallbackParts parts = {cls->methods[0], relay, free_relay, target};
    Ref__Callback *callback = (Ref__Callback *)callback_new(cls, parts, false, REF__CALLER());
    if (callback) {
        callback->relayed = true;
        callback->context = callback;
    }
    return (Ref *)callback;
}

Ref__Relay *ref__callback_relay_of(const Ref *callback, size_t *copies) {
    const Ref__Callback *self = (const Ref__Callback *)callback;
    if (!(callback->ref__class->flags & REF__CALLBACK) || !self->relayed || !self->keeper) {
        return NULL;
    }
    *copies = REF__ATOMIC_LOAD(&self->keeper->copies, RELAXED);
    return self->keeper->context;
}

void ref__callback_relay(const void *callback, void *const *arguments, void *result) {
    const Ref__Callback *self = callback;
    Ref__Relay *relay = self->keeper->context;
    relay->run(relay, self->header.ref__class, self->target.ref__target, arguments, result);
}

INTERNAL void callback_copy(Ref__Callback *copy, const Ref__Callback *source) {
    copy->function = source->function;
    copy->context = source->relayed ? copy : source->context;
    copy->keeper = source->keeper;
    copy->target.ref__target = NULL;
    copy->bound = source->bound;
    copy->relayed = source->relayed;
    copy->was_connected = REF__ATOMIC_LOAD(&source->was_connected, RELAXED);
    if (copy->keeper) {
        REF__ATOMIC_ADD(&copy->keeper->copies, 1, RELAXED);
    }
}

/* Leaves it bound to nothing, so that a call from `free_context` does nothing. */
void ref__callback_destroy(Ref *object) {
    Ref__Callback *callback = (Ref__Callback *)object;
    Keeper *keeper = callback->keeper;
    callback->keeper = NULL;
    callback->bound = true;
    ref_weak_clear(&callback->target);
    if (keeper && REF__ATOMIC_SUB(&keeper->copies, 1, ACQ_REL) == 1) {
        Keeper last = *keeper;
        ref__free(keeper, sizeof *keeper);
        last.free_context(last.context);
    }
}

/* Another thread can make any reference to a shared object its last. */
static bool release_later_if_last(Ref *object) {
    if (object && (ref__count(object) == 1 || (is_shared(object) && !is_dying(object)))) {
        return ref__autorelease(object) != NULL;
    }
    ref__release(object);
    return true;
}

bool ref__call_end_lending(const Ref__Call *call) {
    bool target_lives = release_later_if_last(call->target);
    return release_later_if_last(call->callback) && target_lives;
}
