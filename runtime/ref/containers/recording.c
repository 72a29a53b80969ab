/* The way from a mutator to the history add-on, which the runtime does not name. */
#include "containers.h"

static Ref__Recorder recorder; /* atomic */

void ref__use_recorder(Ref__Recorder record) {
    REF__ATOMIC_STORE(&recorder, record, RELAXED);
}

bool ref__record(Ref *owner, const Ref__Field *field, size_t index, size_t count, Ref *stored) {
    return REF__ATOMIC_LOAD(&recorder, RELAXED)(owner, field, index, count, stored);
}

/* Histories borrow the lock of the watchers. Neither runs users' code under it. */

void ref__lock_histories(void) {
    port_lock(LOCK_WATCHES);
}

void ref__unlock_histories(void) {
    port_unlock(LOCK_WATCHES);
}
