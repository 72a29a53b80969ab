/* Weak references: see core.h for how they keep their target's block. */

/* The target must be alive, or already have a weak reference. */
INTERNAL bool weak_acquire(Ref *target) {
    uint32_t extra = REF__ATOMIC_ADD(&target->ref__extra, EXTRA_ONE_WEAK, RELAXED);
    if (extra + EXTRA_ONE_WEAK > UINT32_MAX / 2) {
        REF__ATOMIC_SUB(&target->ref__extra, EXTRA_ONE_WEAK, RELAXED);
        return ref__fail(REF_ERROR_MEMORY);
    }
    return true;
}

/* The target, or NULL if it has died. Unlike a user's read, this does not keep it alive. */
INTERNAL Ref *weak_peek(const void *slot) {
    Ref *target = ref__load_object(slot);
    return target && !is_dying(target) ? target : NULL;
}

Ref *ref__weak_read_slow(Ref *target) {
    if (is_checked(target)) {
        check_weak_use(target, load_extra(target));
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
    if (target) {
        weak->ref__target = NULL;
        uint32_t extra = REF__ATOMIC_SUB(&target->ref__extra, EXTRA_ONE_WEAK, ACQ_REL);
        if (extra < 2 * EXTRA_ONE_WEAK && extra & (EXTRA_DESTROYED | EXTRA_CHECKED)) {
            check_weak_use(target, extra);
            if (extra & EXTRA_DESTROYED) {
                object_free(target);
            }
        }
    }
}
