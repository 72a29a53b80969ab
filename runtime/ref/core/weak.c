/*
 * Weak references. One points straight at its target, whose block stays allocated, with a count of
 * 0, until the last weak reference has gone.
 */
#include "core.h"

/* Adds to, or takes from, the number of weak references. Returns `ref__extra` as it was. */
static inline uint32_t weak_count_change(Ref *target, uint32_t change) {
    uint32_t extra = load_extra(target);
    if (is_shared(target) || extra & EXTRA_DESTROYED) {
        return REF__ATOMIC_ADD(&target->ref__extra, change, ACQ_REL);
    }
    REF__ATOMIC_STORE(&target->ref__extra, extra + change, RELAXED);
    return extra;
}

/* The target must be alive, or already have a weak reference. */
INTERNAL inline bool weak_acquire(Ref *target) {
    if (load_extra(target) >= REF__MOST_WEAK) {
        return ref__fail(REF_ERROR_MEMORY);
    }
    weak_count_change(target, REF__ONE_WEAK);
    return true;
}

/* The target, or NULL if it has died. Unlike a user's read, this does not keep it alive. */
INTERNAL Ref *weak_peek(const void *slot) {
    Ref *target = ref__load_object(slot);
    return target && !is_dying(target) ? target : NULL;
}

Ref *ref__weak_read_slow(Ref *target) {
    if (is_checked(target)) {
        checks.weak_use(target, load_extra(target));
    }
    if (!is_shared(target)) {
        return is_dying(target) ? NULL : target;
    }
    return count_change(target, 1) ? ref__autorelease(target) : NULL;
}

bool ref__weak_set(RefWeak *weak, Ref *object) {
    if (object && !(can_be_held(object, "weak reference") && weak_acquire(object))) {
        return false;
    }
    ref_weak_clear(weak);
    weak->ref__target = object;
    return true;
}

void ref_weak_clear(RefWeak *weak) {
    Ref *target = weak->ref__target;
    if (!target) {
        return;
    }
    weak->ref__target = NULL;
    uint32_t extra = weak_count_change(target, 0 - REF__ONE_WEAK);
    bool was_last = extra < 2 * REF__ONE_WEAK;
    if (was_last && extra & (EXTRA_DESTROYED | EXTRA_CHECKED)) {
        if (HAS_CHECKS && extra & EXTRA_CHECKED) {
            checks.weak_use(target, extra);
        }
        if (extra & EXTRA_DESTROYED) {
            object_free(target);
        }
    }
}
