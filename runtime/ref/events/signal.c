/* Signals. Dropping a callback can run users' code, so it is done as if during an emit. */
#include "events.h"

/* Up to this length every connect looks for dead targets. Beyond it, only when it has doubled. */
#define ALWAYS_SWEPT 64

static inline void *signal_slot(const Ref__Signal *signal, size_t index) {
    return list_slot(&signal->callbacks, index, sizeof(Ref *));
}

INTERNAL Ref__Callback *signal_at(const Ref__Signal *signal, size_t index) {
    return (Ref__Callback *)ref__load_object(signal_slot(signal, index));
}

size_t ref__signal_count(const Ref__Signal *signal) {
    return signal->callbacks.count - signal->gaps;
}

Ref__Callback *ref__signal_current(const Ref__Signal *signal) {
    bool is_calling = signal->emitting && signal->calling < signal->callbacks.count;
    return is_calling ? signal_at(signal, signal->calling) : NULL;
}

static void signal_leave_gap(Ref__Signal *signal, size_t index) {
    signal->sweep_at = 0;
    signal->gaps += signal_at(signal, index) != NULL;
    ref__object_drop(signal_slot(signal, index));
}

/* Drops the callbacks whose target has died, and closes the gaps. The caller holds the owner. */
void ref__signal_sweep(Ref__Signal *signal) {
    signal->emitting++;
    for (size_t i = 0; i < signal->callbacks.count; i++) {
        const Ref__Callback *callback = signal_at(signal, i);
        if (callback && callback->bound && !weak_peek(&callback->target)) {
            signal_leave_gap(signal, i);
        }
    }
    signal->emitting--;
    uint32_t kept = 0;
    for (size_t i = 0; i < signal->callbacks.count; i++) {
        Ref__Callback *callback = signal_at(signal, i);
        if (callback) {
            ref__store_object(signal_slot(signal, kept++), &callback->header);
        }
    }
    signal->callbacks.count = kept;
    signal->gaps = 0;
    signal->sweep_at = (2 * kept) + 1;
}

bool ref__signal_connect(void *owner, Ref__Signal *signal, void *callback) {
    Ref__List *list = &signal->callbacks;
    if (!ref__list_insert(owner, list, &ref__object_type, list->count, (const void *)&callback)) {
        return false;
    }
    REF__ATOMIC_STORE(&((Ref__Callback *)callback)->was_connected, true, RELAXED);
    if (list->count <= ALWAYS_SWEPT || list->count >= signal->sweep_at) {
        Ref__Emit emit = ref__emit_begin(owner, signal);
        signal->sweep_at = 0;
        ref__emit_end(&emit);
    }
    return true;
}

static bool callbacks_are_one(const Ref__Callback *a, const Ref__Callback *b) {
    return a == b;
}

/* All relayed callbacks of a type have one function, and differ in the relay that they keep. */
static bool callbacks_match(const Ref__Callback *a, const Ref__Callback *b) {
    return a->function == b->function && a->target.ref__target == b->target.ref__target &&
           a->bound == b->bound && a->relayed == b->relayed &&
           (a->relayed ? a->keeper == b->keeper : a->context == b->context);
}

/*
 * Returns the index of a connection that passes the test, or -1. It tries the one that is being
 * called first, so that a listener which disconnects itself needs no search.
 */
static ptrdiff_t signal_find(const Ref__Signal *signal, const Ref__Callback *sought,
                             bool (*test)(const Ref__Callback *, const Ref__Callback *)) {
    const Ref__Callback *callback = ref__signal_current(signal);
    if (callback && test(callback, sought)) {
        return (ptrdiff_t)signal->calling;
    }
    for (size_t i = 0; i < signal->callbacks.count; i++) {
        if ((callback = signal_at(signal, i)) && test(callback, sought)) {
            return (ptrdiff_t)i;
        }
    }
    return -1;
}

bool ref__signal_disconnect(Ref__Signal *signal, const void *callback) {
    const Ref__Callback *sought = callback;
    ptrdiff_t index = -1;
    check_not_destroyed(callback, "disconnect");
    if (sought && REF__ATOMIC_LOAD(&sought->was_connected, RELAXED)) {
        index = signal_find(signal, sought, callbacks_are_one);
    }
    if (sought && index < 0) {
        index = signal_find(signal, sought, callbacks_match);
    }
    if (index < 0) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    if (!signal->emitting) {
        return ref__list_remove_at(&signal->callbacks, &ref__object_type, (size_t)index);
    }
    signal_leave_gap(signal, (size_t)index);
    return true;
}

void ref__signal_clear(Ref__Signal *signal) {
    if (!signal->emitting) {
        signal->gaps = 0;
        ref__list_clear(&signal->callbacks, &ref__object_type);
        return;
    }
    for (size_t i = 0, count = signal->callbacks.count; i < count; i++) {
        signal_leave_gap(signal, i);
    }
}

void ref__signal_drop(Ref__Signal *signal) {
    signal->gaps = 0;
    ref__list_drop(&signal->callbacks, &ref__object_type);
}

/* Returns whether it made a copy. A lone listener needs none. */
static bool emit_copy_text(Ref__Emit *emit, Ref__Text *copy, const void *data, size_t size) {
    if (emit->end > 1 && !ref__text_set_n(copy, size ? data : "", size)) {
        emit->end = 0;
    }
    return emit->end > 1;
}

void ref__emit_keep_string(Ref__Emit *emit, Ref__Text *copy, const char **argument) {
    if (*argument && emit_copy_text(emit, copy, *argument, strlen(*argument))) {
        *argument = ref__text_data(copy);
    }
}

void ref__emit_keep_bytes(Ref__Emit *emit, Ref__Text *copy, RefBytes *argument) {
    if (argument->data && emit_copy_text(emit, copy, argument->data, argument->size)) {
        *argument = ref__text_bytes(copy);
    }
}
