/* The counts that are not handled inline: see object.h for their ranges. */

uint32_t ref__count(const Ref *object) {
    uint32_t references = object ? references_in(ref__load_count(object)) : 0;
    return references < REF__SATURATED ? references : UINT32_MAX;
}

/* For an object that one thread holds. Another's report of leaks may still read its count. */
INTERNAL inline void count_store(Ref *object, uint32_t count) {
    REF__ATOMIC_STORE(&object->ref__count, count, RELAXED);
}

/* Adds or takes a reference, unless it is dying or saturated. Gives the number before. */
INTERNAL uint32_t count_change(Ref *object, int change) {
    uint32_t count = ref__load_count(object);
    while (ref__counted_inline(references_in(count))) {
        uint32_t changed = count + (uint32_t)change;
        if (!(count & REF__SHARED)) {
            count_store(object, changed);
            break;
        }
        if (REF__ATOMIC_REPLACE(&object->ref__count, &count, changed, ACQ_REL)) {
            break;
        }
    }
    return references_in(count);
}

void ref__retain_slow(Ref *object) {
    if (!count_change(object, 1)) {
        check_not_destroyed(object, "retain");
    }
}

/* Whether the object may gain a holder. Nothing is resurrected. */
INTERNAL inline bool can_be_held(const Ref *object, const char *operation) {
    if (REF__LIKELY(!is_dying(object))) {
        return true;
    }
    check_not_destroyed(object, operation);
    return ref__fail(REF_ERROR_ARGUMENT);
}

/* Like ref__release(), with the last release inline too, for the loops where most objects die. */
INTERNAL inline void release_inline(Ref *object) {
    uint32_t count = ref__load_count(object);
    if (count == 1) {
        object->ref__count = 0;
        object_destroy(object);
    } else {
        ref__release(object);
    }
}

/* Cleans up after a failure. Users' hooks may run, and must not hide its cause. */
INTERNAL void *release_and_fail(Ref *object, RefError error) {
    ref__release(object);
    return fail_null(error);
}

void ref__release_slow(Ref *object) {
    uint32_t count = ref__load_count(object);
    if (REF__LIKELY(count == 1)) {
        object->ref__count = 0;
    } else if (count & REF__CHECKED ? !check_release(object) : count_change(object, -1) != 1) {
        return;
    }
    object_destroy(object);
}
