/*
 * Objects: their birth, counts, weak references, text, pools and death.
 *
 * An object is *dying* from the moment that its count reaches 0, while its hooks run and its fields
 * are released. After that it is *destroyed*, and its block is freed as soon as no weak reference
 * points at it. A *shared* object has an atomic count. A *checked* one was made under REF_DEBUG.
 */
#ifndef REF__CORE_H
#define REF__CORE_H

#include "../memory/memory.h"

#include "exported.h"
#include "hooks.h"

/* Walks over a graph recurse this far, which is fast, and defer what lies deeper. */
#define MAX_RECURSION 32

/*
 * `ref__extra` holds these flags and REF__RECORDED under the number of weak references. It changes
 * atomically once other threads may do the same: when the object is shared, or destroyed.
 */
#define EXTRA_WATCHED UINT32_C(1)   /* it has an id or watchers */
#define EXTRA_CHECKED UINT32_C(2)   /* it is checked */
#define EXTRA_DESTROYED UINT32_C(4) /* only weak references keep the block */

/*
 * A destroyed object's module may be unloaded, so its class is never read again. Its size is stored
 * after the header instead, if there is room, and a flag that it no longer needs says so.
 */
#define EXTRA_SIZED EXTRA_WATCHED

static inline uint32_t load_extra(const Ref *object) {
    return REF__ATOMIC_LOAD(&object->ref__extra, ACQUIRE);
}

static inline uint32_t references_in(uint32_t count) {
    return count & ~(REF__SHARED | REF__CHECKED);
}

static inline bool is_dying(const Ref *object) {
    return !references_in(ref__load_count(object));
}

static inline bool is_shared(const Ref *object) {
    return ref__load_count(object) & REF__SHARED;
}

static inline bool is_checked(const Ref *object) {
    return HAS_CHECKS && ref__load_count(object) & REF__CHECKED;
}

static inline bool is_watched(const Ref *object) {
    return load_extra(object) & EXTRA_WATCHED;
}

/* False if only one field can lead to the object, so that a walk need not remember it. */
static inline bool may_be_met_again(const Ref *object, const Ref *root) {
    return ref__load_count(object) != 1 || load_extra(object) || object == root;
}

/* Under REF_DEBUG, stops the program if the object, which may be NULL, has been destroyed. */
static inline void check_not_destroyed(const Ref *object, const char *operation) {
    if (HAS_CHECKS && !REF__LIKELY(!checks_enabled) && object) {
        checks.use(object, operation);
    }
}

/* Counts */

INTERNAL void count_store(Ref *object, uint32_t count);
INTERNAL uint32_t count_change(Ref *object, int change);
INTERNAL bool can_be_held(const Ref *object, const char *operation);
INTERNAL Ref *field_retain(Ref *object);
INTERNAL void field_release(Ref *object);
INTERNAL void *release_and_fail(Ref *object, RefError error);

/* Weak references */

INTERNAL bool weak_acquire(Ref *target);
INTERNAL Ref *weak_peek(const void *slot);

/* Text */

INTERNAL bool text_is(const Ref__Text *text, const char *data, size_t length);
INTERNAL bool text_init(Ref__Text *text, const char *data, size_t length);

/* Birth */

INTERNAL Ref *object_allocate(const RefClass *cls, void *caller);
INTERNAL void object_zero_fields(Ref *object);
INTERNAL Ref **object_next_deferred(Ref *object);
INTERNAL size_t *object_levels_set_up(Ref *object);
INTERNAL bool object_set_up(Ref *object, const Ref *source, bool loaded);
INTERNAL bool object_reset(Ref *target);
INTERNAL bool clone_has_failed(const Ref__Clone *clone);

/* Death */

INTERNAL void object_destroy(Ref *object);
INTERNAL void object_announce_death(Ref *object);
INTERNAL void object_release_fields(Ref *object);
INTERNAL void object_free(Ref *object);
INTERNAL bool object_dies_alone(const Ref *object);
INTERNAL Ref **objects_destroy_alike(Ref **bottom, Ref **top);
#ifndef REF__WITHOUT_CONTAINERS
INTERNAL void objects_release_all(Ref *const *slots, size_t count);
#endif
INTERNAL bool destruction_is_under_way(void);

/* Pools */

INTERNAL bool pools_are_idle(void);
INTERNAL void pools_trim(void);

#endif
