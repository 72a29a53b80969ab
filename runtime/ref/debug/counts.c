/* The checks on counts: a caller can give up only a reference that no pool and no field holds. */
#include "debug.h"

#define NOT_YOURS "create and clone give autoreleased objects: "
#define BORROWED "a field has a reference of its own, and a getter only lends it: "
#define DROP_RELEASE "drop this release, retain the object first, or make it with new"
#define DROP_AUTORELEASE "drop this autorelease, or retain the object first"

static const char released_in_a_pool[] =
    MISTAKE("its count would reach zero while it is still in a pool", NOT_YOURS DROP_RELEASE);
static const char released_in_pools[] =
    MISTAKE("pools hold all of its references, and will release them", NOT_YOURS DROP_RELEASE);
static const char released_in_both[] =
    MISTAKE("pools and fields hold all of its references", NOT_YOURS DROP_RELEASE);
static const char released_in_fields[] = MISTAKE("fields hold all of its references", BORROWED
                                                 "drop this release, or retain the object first");
static const char autoreleased_in_a_pool[] =
    MISTAKE("it would have more autoreleases than references, as it is already in a pool",
            NOT_YOURS DROP_AUTORELEASE);
static const char autoreleased_in_fields[] =
    MISTAKE("fields hold all of its references", BORROWED DROP_AUTORELEASE);
static const char weak_copied[] = MISTAKE("more weak references lead to it than were set",
                                          "never copy a RefWeak by assignment or with its struct: "
                                          "give the copy its own ref_weak_set");
static const char pooled_elsewhere[] = MISTAKE(
    "another thread's pool still holds it, and it is not shared",
    "clear that pool first, make the object with new, or call ref_share before handing it over");

/* Where the outermost destruction under way was asked for. */
static PER_THREAD Trace cause_of_death;

/* Only a shared object's record can be changed by two threads. Returns whether it took the lock. */
static inline bool record_lock(const Ref *object) {
    bool is_needed = is_shared(object);
    if (is_needed) {
        port_lock(LOCK_RECORDS);
    }
    return is_needed;
}

static inline void record_unlock(bool is_locked) {
    if (is_locked) {
        port_unlock(LOCK_RECORDS);
    }
}

static inline bool has_no_owner(const Ref *object) {
    const Record *record = record_of(object);
    uint32_t references = references_in(ref__load_count(object));
    return ref__counted_inline(references) && references <= record->pooled + record->held;
}

/* What would be wrong with any change of the count, or NULL. */
static inline const char *count_mistake(const Ref *object) {
    const Record *record = record_of(object);
    const char *foreign = foreign_mistake(object);
    if (foreign || is_destroyed(object)) {
        return foreign ? foreign : USED_LATE;
    }
    bool races = !is_shared(object) && record->pooled && record->pool_thread != thread_current();
    return races ? pooled_elsewhere : NULL;
}

OUT_OF_LINE INTERNAL void check_retain(Ref *object) {
    const char *mistake = count_mistake(object);
    if (mistake) {
        stop_program(object, "retain", mistake, REF__CALLER());
    }
}

static inline const char *release_mistake(const Ref *object) {
    const Record *record = record_of(object);
    const char *mistake = count_mistake(object);
    if (mistake || !has_no_owner(object)) {
        return mistake;
    }
    if (record->held) {
        return record->pooled ? released_in_both : released_in_fields;
    }
    return record->pooled == 1 ? released_in_a_pool : released_in_pools;
}

/* Drops a reference, and takes it off `holders` if those counted it. True if it was the last. */
REF__ALWAYS_INLINE bool record_release(Ref *object, uint32_t *holders, void *caller) {
    bool is_locked = record_lock(object);
    if (holders && *holders) {
        --*holders;
    }
    const char *mistake = release_mistake(object);
    bool was_last = !mistake && count_change(object, -1) == 1;
    record_unlock(is_locked);
    if (mistake) {
        stop_program(object, "release", mistake, caller);
    }
    return was_last;
}

/* `is_known` says that `cause_of_death` is this death's too. */
REF__ALWAYS_INLINE void record_death(Record *record, bool is_known, void *caller) {
    if (is_known) {
        record->dead.trace = OWN(cause_of_death);
        return;
    }
    trace_take(&record->dead.trace, caller, false);
    if (!destruction_is_under_way()) {
        OWN(cause_of_death) = record->dead.trace;
    }
}

/* Drops a reference, which a field held or else the caller. True if it was the last. */
OUT_OF_LINE INTERNAL bool check_release(Ref *object, bool by_field) {
    Record *record = record_of(object);
    bool was_last = record_release(object, by_field ? &record->held : NULL, REF__CALLER());
    if (was_last) {
        record_death(record, by_field && destruction_is_under_way(), REF__CALLER());
    }
    return was_last;
}

/* The same for a pool's reference. All that die in one clear share the first one's backtrace. */
OUT_OF_LINE INTERNAL bool check_pool_release(Ref *object, bool *is_traced) {
    Record *record = record_of(object);
    bool was_last = record_release(object, &record->pooled, REF__CALLER());
    if (was_last) {
        record_death(record, *is_traced, REF__CALLER());
        *is_traced = !destruction_is_under_way();
    }
    return was_last;
}

INTERNAL void check_field_entry(Ref *object) {
    bool is_locked = record_lock(object);
    record_of(object)->held += !has_no_owner(object);
    record_unlock(is_locked);
}

OUT_OF_LINE INTERNAL void check_pool_entry(Ref *object) {
    Record *record = record_of(object);
    bool is_locked = record_lock(object);
    const char *mistake = count_mistake(object);
    if (!mistake && has_no_owner(object)) {
        mistake = record->pooled ? autoreleased_in_a_pool : autoreleased_in_fields;
    }
    record->pooled++;
    record->pool_thread = thread_current();
    record_unlock(is_locked);
    if (mistake) {
        stop_program(object, "autorelease", mistake, REF__CALLER());
    }
}

/* Stops unless the caller has a reference to give up. */
OUT_OF_LINE INTERNAL void check_cyclic_release(const Ref *object) {
    bool is_locked = record_lock(object);
    const char *mistake = release_mistake(object);
    record_unlock(is_locked);
    if (mistake) {
        stop_program(object, "release", mistake, REF__CALLER());
    }
    if (!destruction_is_under_way()) {
        trace_take(&OWN(cause_of_death), REF__CALLER(), false);
    }
}

INTERNAL void check_cyclic_death(Ref *object) {
    record_of(object)->dead.trace = OWN(cause_of_death);
}

/* `extra` was read while the weak reference that led here should have been counted in it. */
OUT_OF_LINE INTERNAL void check_weak_use(const Ref *target, uint32_t extra) {
    if (extra < REF__ONE_WEAK) {
        stop_program(target, "weak use", weak_copied, REF__CALLER());
    }
}
