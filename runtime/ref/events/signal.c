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
    size_t count = signal->callbacks.count;
    for (size_t i = 0; signal->emitting && i < signal->callbacks.count; i++) {
        count -= !signal_at(signal, i);
    }
    return count;
}

/* Drops the callbacks whose target has died, and closes the gaps. The caller holds the owner. */
void ref__signal_sweep(Ref__Signal *signal) {
    signal->emitting++;
    for (size_t i = 0; i < signal->callbacks.count; i++) {
        const Ref__Callback *callback = signal_at(signal, i);
        if (callback && callback->bound && !weak_peek(&callback->target)) {
            ref__object_drop(signal_slot(signal, i));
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
    signal->sweep_at = (2 * kept) + 1;
}

bool ref__signal_connect(void *owner, Ref__Signal *signal, void *callback) {
    Ref__List *list = &signal->callbacks;
    if (!ref__list_insert(owner, list, &ref__object_type, list->count, (const void *)&callback)) {
        return false;
    }
    if (list->count <= ALWAYS_SWEPT || list->count >= signal->sweep_at) {
        Ref__Emit emit = ref__emit_begin(owner, signal);
        signal->sweep_at = 0;
        ref__emit_end(&emit);
    }
    return true;
}

static void signal_leave_gap(Ref__Signal *signal, size_t index) {
    signal->sweep_at = 0;
    ref__object_drop(signal_slot(signal, index));
}

bool ref__signal_disconnect(Ref__Signal *signal, const void *callback) {
    Ref__List *list = &signal->callbacks;
    ptrdiff_t index = ref__list_index_of(list, &ref__object_type, (const void *)&callback);
    if (!callback || index < 0) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    if (!signal->emitting) {
        return ref__list_remove_at(list, &ref__object_type, (size_t)index);
    }
    signal_leave_gap(signal, (size_t)index);
    return true;
}

void ref__signal_clear(Ref__Signal *signal) {
    if (!signal->emitting) {
        ref__list_clear(&signal->callbacks, &ref__object_type);
        return;
    }
    for (size_t i = 0, count = signal->callbacks.count; i < count; i++) {
        signal_leave_gap(signal, i);
    }
}

void ref__signal_drop(Ref__Signal *signal) {
    ref__list_drop(&signal->callbacks, &ref__object_type);
}
