/*
 * Makes and reads callbacks. Only those that the tests have made are ever called: one that a hook
 * has made could not cope with made-up arguments.
 */
#ifndef REF__TESTING_CALLBACKS_H
#define REF__TESTING_CALLBACKS_H

#include "make_values.h"

/* A context is a serial number, so that one from an earlier run leads to no freed memory. */
static uintptr_t ref__latest_context;

typedef struct Ref__TestContext {
    bool taken; /* by a callback that was created */
    unsigned frees;
} Ref__TestContext;

static Ref__TestContext *ref__context_of(const void *context) {
    uintptr_t age = ref__latest_context - (uintptr_t)context;
    const Ref__Pointers *all = &ref__run.contexts;
    return age < all->count ? all->items[all->count - 1 - age] : NULL;
}

static void *ref__some_context(void) {
    ref__pointers_add(&ref__run.contexts, ref__scratch(sizeof(Ref__TestContext)));
    return (void *)++ref__latest_context; /* NOLINT(performance-no-int-to-ptr) */
}

/* Counting it as a block lets the check for leaks cover it. */
static void *ref__took_context(void *callback) {
    Ref__TestContext *latest = ref__run.contexts.items[ref__run.contexts.count - 1];
    latest->taken = callback != NULL;
    ref__heap.blocks += latest->taken;
    return callback;
}

static void ref__free_context(void *context) {
    Ref__TestContext *known = ref__context_of(context);
    if (known) {
        known->frees++;
    }
    ref__heap.blocks--;
}

/* Once all has been released. If something `leaked`, a context that is left is a fault too. */
static void ref__check_contexts(bool leaked) {
    for (size_t i = 0; i < ref__run.contexts.count; i++) {
        const Ref__TestContext *context = ref__run.contexts.items[i];
        if (context->frees > context->taken || (leaked && context->frees < context->taken)) {
            ref__fail_test("%s: the context of a callback%s was freed %u times",
                           ref__run.test.type_name,
                           context->taken ? "" : " that could not be created", context->frees);
        }
    }
}

static Ref *ref__some_target(void) {
    Ref__Binding binding = ref__run.test.binding;
    if (binding == REF__EACH_IN_TURN) {
        binding = (Ref__Binding)(1 + (ref__run.bindings++ % REF__BINDINGS));
    }
    if (binding == REF__WITH_CONTEXT) {
        return NULL;
    }
    if (binding == REF__TO_HOLDER && ref__filling.holder) {
        return ref__filling.holder;
    }
    ref__heap.paused++;
    Ref *outsider = ref__create_filler();
    ref__heap.paused--;
    if (!ref__heap.failing) {
        ref__pointers_add(&ref__run.weak_targets, ref_retain(outsider));
    }
    return outsider;
}

/* Reading */

/* What is in a callback's memory. */
typedef struct Ref__CallbackParts {
    Ref__Function function;
    void *context;
    Ref *target;
    bool bound;
    bool relayed;
} Ref__CallbackParts;

#ifdef REF__WITHOUT_EVENTS

/* No object is a callback then. */
static Ref__CallbackParts ref__parts_of(const void *object) {
    (void)object;
    return (Ref__CallbackParts){0};
}

#else

static Ref__CallbackParts ref__parts_of(const void *object) {
    const Ref__Callback *self = object;
    return (Ref__CallbackParts){self->function, self->context, ref_weak_get(&self->target),
                                self->bound, self->relayed};
}

REF__HELPER void ref__see_signal(const Ref__Signal *signal, size_t count) {
    for (size_t i = 0; i < count; i++) {
        REF__AT_INDEX(i, ref__see_object(((Ref *const *)signal->callbacks.items)[i]));
    }
}

#endif

static bool ref__is_tests_callback(const Ref__Tracked *tracked) {
    return ref__is_callback(tracked->cls) &&
           ref__parts_of(tracked->object).function == tracked->type->listener;
}

static Ref__Tracked *ref__target_of(const Ref__Tracked *callback) {
    Ref *target = ref__parts_of(callback->object).target;
    return target ? ref__track(target) : NULL;
}

static void ref__read_function(const void *self) {
    ref__see_item("%#" PRIxPTR, (uintptr_t)ref__parts_of(self).function);
}

static void ref__read_context(const void *self) {
    Ref__CallbackParts callback = ref__parts_of(self);
    const Ref__TestContext *known = ref__context_of(callback.context);
    if (callback.bound || callback.relayed) {
        ref__see_item(callback.bound ? "its target" : "a script's");
    } else {
        ref__see_item("%#" PRIxPTR "%s", (uintptr_t)callback.context,
                      known && known->frees ? " (freed)" : "");
    }
}

static void ref__read_target(const void *self) {
    ref__see_object(ref__parts_of(self).target);
}

/* Calling */

static void ref__hear(void *argument) {
    ref__pointers_add(&ref__run.heard, argument);
}

/* What the callback's function is to be given last. NULL if it is not to be called. */
static void *ref__last_argument(const Ref__Tracked *tracked) {
    Ref__CallbackParts callback = ref__parts_of(tracked->object);
    return callback.bound ? callback.target : callback.context;
}

static bool ref__call_arrives(const Ref__Tracked *callback) {
    const void *expected = ref__last_argument(callback);
    ref__run.heard.count = 0;
    callback->type->call(callback->object);
    return expected ? ref__run.heard.count == 1 && ref__run.heard.items[0] == expected
                    : ref__run.heard.count == 0;
}

/* It does not emit if that would run a hook's callback, or drop one whose target has died. */
static bool ref__emit_arrives(Ref__Tracked *owner, const Ref__TestField *field) {
    const Ref__Pointers *connected = &ref__read(&ref__readings.first, owner, field)->objects;
    for (size_t i = 0; i < connected->count; i++) {
        const Ref__Tracked *callback = connected->items[i];
        if (!ref__is_tests_callback(callback) || !ref__last_argument(callback)) {
            return true;
        }
    }
    ref__run.heard.count = 0;
    field->emit(owner->object);
    bool arrived = ref__run.heard.count == connected->count;
    for (size_t i = 0; arrived && i < connected->count; i++) {
        arrived = ref__run.heard.items[i] == ref__last_argument(connected->items[i]);
    }
    return arrived;
}

#endif
