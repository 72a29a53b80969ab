/* Objects: their birth, counts, weak references, pools and death. */
#ifndef REF__CORE_H
#define REF__CORE_H

#include "../memory/memory.h"

/* Walks over a graph recurse this far, which is fast, and put off what lies deeper. */
#define MAX_RECURSION 32

/*
 * `ref__extra` holds three flags under the number of weak references. It is changed atomically
 * once other threads may do the same: when the object is shared, or destroyed.
 * A weak reference points straight at its target, whose block stays allocated, with a count of 0,
 * until the last weak reference has gone.
 */
#define EXTRA_WATCHED UINT32_C(1)   /* has an id or watchers */
#define EXTRA_CHECKED UINT32_C(2)   /* has a record in front of it */
#define EXTRA_DESTROYED UINT32_C(4) /* only weak references keep the block */

/*
 * A destroyed object's module may be unloaded, so its class is never read again. Unless it is all
 * header, its size follows the header, and the flag that it no longer needs says so.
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
    return ref__load_count(object) & REF__CHECKED;
}

/* False if only one field can lead to the object, so that a walk need not remember it. */
static inline bool may_be_met_again(const Ref *object, const Ref *root) {
    return ref__load_count(object) != 1 || load_extra(object) || object == root;
}

static inline bool is_watched(const Ref *object) {
    return load_extra(object) & EXTRA_WATCHED;
}

INTERNAL void count_store(Ref *object, uint32_t count);
INTERNAL uint32_t count_change(Ref *object, int change);
INTERNAL bool can_be_held(const Ref *object, const char *operation);
INTERNAL void release_inline(Ref *object);
INTERNAL Ref *field_retain(Ref *object);
INTERNAL void field_release(Ref *object);
INTERNAL void *release_and_fail(Ref *object, RefError error);

INTERNAL bool weak_acquire(Ref *target);
INTERNAL Ref *weak_peek(const void *slot);

INTERNAL Ref *object_allocate(const RefClass *cls, void *caller);
INTERNAL void object_zero_fields(Ref *object);
INTERNAL size_t *object_levels_set_up(Ref *object);
INTERNAL bool object_set_up(Ref *object, const Ref *source, bool loaded);
INTERNAL void object_announce_death(Ref *object);
INTERNAL void object_release_fields(Ref *object);
INTERNAL void object_destroy(Ref *object);
INTERNAL bool destruction_is_under_way(void);
INTERNAL void object_free(Ref *object);

typedef struct Pool {
    Ref__PoolRoom room;
    Ref **objects;
    const char *name;
    uint64_t serial; /* tells it from earlier pools at the same depth, and from other threads' */
    bool clearing;
} Pool;

typedef struct Pools {
    size_t depth; /* how many pools are open above the default one */
    Pool *pushed; /* those pools, then popped ones whose memory can be used again */
    size_t capacity;
    Pool default_pool;
} Pools;

#define DEFAULT_POOL_SERIAL 1
#define NEW_POOLS                                                                                  \
    {                                                                                              \
        .default_pool = {.name = "default", .serial = DEFAULT_POOL_SERIAL }                        \
    }

INTERNAL void pools_enter(Pools *own);
INTERNAL bool pools_are_idle(void);
INTERNAL void pools_trim(void);
INTERNAL void pools_free(void);

#endif
