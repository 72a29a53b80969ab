/* The counts that are not handled inline: see object.h for their ranges. */
#include "core.h"

uint32_t ref__count(const Ref *object) {
    uint32_t references = object ? references_in(ref__load_count(object)) : 0;
    if (!references) {
        check_not_destroyed(object, "ref_count");
    }
    return references < REF__SATURATED ? references : UINT32_MAX;
}

/* For an object that is not shared. It is atomic since another thread's leak report may read it. */
INTERNAL inline void count_store(Ref *object, uint32_t count) {
    REF__ATOMIC_STORE(&object->ref__count, count, RELAXED);
}

/* Adds or takes a reference, unless it is dying or saturated. Returns the number before. */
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

#ifndef REF__WITHOUT_GRAPH
static PER_THREAD DyingCounts *dying_counts;

INTERNAL DyingCounts *dying_counts_exchange(DyingCounts *counts) {
    DyingCounts *old = OWN(dying_counts);
    OWN(dying_counts) = counts;
    return old;
}

static inline void count_if_dying(const Ref *object, int change) {
    if (is_dying(object) && OWN(dying_counts)) {
        OWN(dying_counts)->change(OWN(dying_counts), object, change);
    }
}
#endif

void ref__retain_slow(Ref *object) {
#ifndef REF__WITHOUT_GRAPH
    count_if_dying(object, 1);
#endif
    if (is_checked(object)) {
        checks.retain(object);
    }
    count_change(object, 1);
}

bool ref__try_retain_slow(Ref *object) {
    return count_change(object, 1) != 0;
}

/* Whether the object may gain a holder. Nothing is resurrected. */
INTERNAL inline bool can_be_held(const Ref *object, const char *operation) {
    if (REF__LIKELY(!is_dying(object))) {
        return true;
    }
    check_not_destroyed(object, operation);
    return ref__fail(REF_ERROR_ARGUMENT);
}

/* Cleans up after a failure. Users' hooks may run, and must not hide its cause. */
SELDOM INTERNAL void *release_and_fail(Ref *object, RefError error) {
    ref__release(object);
    return fail_null(error);
}

static inline void release_slow(Ref *object, bool by_field) {
#ifndef REF__WITHOUT_GRAPH
    count_if_dying(object, -1);
#endif
    bool was_last = true;
    if (REF__LIKELY(ref__load_count(object) == 1)) {
        object->ref__count = 0;
    } else if (is_checked(object)) {
        was_last = checks.release(object, by_field);
    } else {
        was_last = count_change(object, -1) == 1;
    }
    if (was_last) {
        object_destroy(object);
    }
}

OUT_OF_LINE void ref__release_slow(Ref *object) {
    release_slow(object, false);
}

/* Fields take and drop their references through these, so that REF_DEBUG can count them. */

void ref__field_holds_checked(Ref *object) {
    if (HAS_CHECKS) {
        checks.field_entry(object);
    }
}

OUT_OF_LINE static void field_retain_slow(Ref *object) {
    ref__retain_slow(object);
    ref__field_holds(object);
}

INTERNAL inline Ref *field_retain(Ref *object) {
    if (object) {
        uint32_t count = ref__load_count(object);
        if (REF__LIKELY(ref__counted_inline(count))) {
            object->ref__count = count + 1;
        } else {
            field_retain_slow(object);
        }
    }
    return object;
}

OUT_OF_LINE void ref__field_release_slow(Ref *object) {
    release_slow(object, true);
}

INTERNAL inline void field_release(Ref *object) {
    uint32_t count = ref__load_count(object);
    if (count == 1) {
        object->ref__count = 0;
        object_destroy(object);
    } else if (REF__LIKELY(ref__counted_inline(count))) {
        object->ref__count = count - 1;
    } else {
        ref__field_release_slow(object);
    }
}

void ref__check_alive(const Ref *object, const char *operation) {
    check_not_destroyed(object, operation);
}
