/*
 * Each thread's stack of autorelease pools.
 *
 * A release can run users' code, which may push, pop and clear pools. So a `Pool *` is never kept
 * across one: the handle is looked up again.
 */
#include "core.h"

#define FIRST_POOL_CAPACITY 64
#define LARGEST_KEPT_POOL ((size_t)256 * 1024) /* a larger one frees its array when empty */
#define SERIALS_AT_A_TIME ((uint64_t)1 << 20)
#define DEFAULT_POOL_SERIAL 1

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

/* Stands in until the thread has pools of its own. */
static const Pools no_pools = {.default_pool = {.name = "default", .serial = DEFAULT_POOL_SERIAL}};

static PER_THREAD Pools *pools = (Pools *)&no_pools;
static PER_THREAD uint64_t last_serial;

static inline bool has_pools(void) {
    return OWN(pools) != &no_pools;
}

static inline Pool *pool_at(size_t depth) {
    return depth ? OWN(pools)->pushed + (depth - 1) : &OWN(pools)->default_pool;
}

/* NULL for a dead handle. */
static inline Pool *pool_find(RefPool handle) {
    Pool *pool = handle.ref__depth <= OWN(pools)->depth ? pool_at(handle.ref__depth) : NULL;
    return pool && pool->serial == handle.ref__serial ? pool : NULL;
}

static size_t pool_count(const Pool *pool) {
    return pool && pool->objects ? (size_t)(pool->room.next - pool->objects) : 0;
}

static size_t pool_capacity(const Pool *pool) {
    return pool->objects ? (size_t)(pool->room.end - pool->objects) : 0;
}

static void pool_set_depth(size_t depth) {
    OWN(pools)->depth = depth;
    ref__thread.pool = &pool_at(depth)->room;
}

/* Points the thread's variables at its pools, or at `no_pools` if it has none. */
SELDOM static void pools_enter(const Thread *thread) {
    OWN(pools) = thread && thread->pools ? thread->pools : (Pools *)&no_pools;
    ref__thread.pool = &pool_at(OWN(pools)->depth)->room;
}

static void pools_close(void);

/* Gives the thread its pools, if it has none yet. */
SELDOM static bool pools_open(void) {
    Thread *thread = thread_attach();
    if (thread && !thread->pools && (thread->pools = allocator_allocate(sizeof(Pools)))) {
        *thread->pools = no_pools;
        thread->close_pools = pools_close;
    }
    pools_enter(thread);
    return has_pools();
}

SELDOM static bool pool_grow(Pool *pool) {
    size_t count = pool_count(pool);
    size_t capacity = count ? count * 2 : FIRST_POOL_CAPACITY;
    if (!memory_can_hold(capacity, sizeof(Ref *))) {
        return false;
    }
    Ref **objects =
        (Ref **)ref__grow((void *)pool->objects, count * sizeof(Ref *), capacity * sizeof(Ref *));
    if (objects) {
        pool->objects = objects;
        pool->room = (Ref__PoolRoom){objects + count, objects + capacity};
        pool_set_depth(OWN(pools)->depth);
    }
    return objects != NULL;
}

SELDOM static void pool_free_storage(Pool *pool) {
    if (pool->objects) {
        ref__free((void *)pool->objects, pool_capacity(pool) * sizeof(Ref *));
        pool->objects = NULL;
        pool->room = (Ref__PoolRoom){0};
    }
}

/* A dead handle stands for the current pool. */
static inline Ref *pool_add(RefPool handle, Ref *object) {
    if (!object || !can_be_held(object, "autorelease")) {
#ifndef REF__WITHOUT_GRAPH
        ref__release(object); /* ref_release_cyclic() counts even a dying object's references */
#endif
        return NULL;
    }
    if (!has_pools() && !pools_open()) {
        return release_and_fail(object, REF_ERROR_MEMORY);
    }
    Pool *found = pool_find(handle);
    Pool *pool = found ? found : pool_at(OWN(pools)->depth);
    if (pool->room.next == pool->room.end && !pool_grow(pool)) {
        return release_and_fail(object, REF_ERROR_MEMORY);
    }
    if (is_checked(object)) {
        checks.pool_entry(object);
    }
    *pool->room.next++ = object;
    return object;
}

/*
 * Releases objects for as long as that can run none of the users' code. Returns the first object
 * that could, having taken it out of the pool, or NULL once the pool is empty.
 */
OUT_OF_LINE static Ref *pool_release_quietly(Pool *pool) {
    Ref **bottom = pool->objects;
    Ref **top = pool->room.next;
    while (top != bottom) {
        Ref *object = *--top;
        uint32_t count = ref__load_count(object);
        if (REF__LIKELY(count == 1 && object_dies_alone(object))) {
            top = objects_destroy_alike(bottom, top);
        } else if (count != 1 && ref__counted_inline(count)) {
            object->ref__count = count - 1;
        } else {
            pool->room.next = top;
            return object;
        }
    }
    pool->room.next = top;
    return NULL;
}

/*
 * Empties the pool, and pops those above it, including any that destroy hooks leave open. Returns
 * the pool, or NULL if it is dead.
 */
static Pool *pool_drain(RefPool handle) {
    bool is_traced = false;
    while (has_pools() && pool_find(handle)) {
        Pool *top = pool_at(OWN(pools)->depth);
        top->clearing = true;
        Ref **old_end = top->room.next;
        Ref *object = pool_release_quietly(top);
        if (memory_is_watched) { /* a stale pointer would hide a leak from the watcher */
            for (Ref **place = top->room.next; place != old_end; place++) {
                *place = NULL;
            }
        }
        if (object) {
            if (!is_checked(object)) {
                ref__release_slow(object);
            } else if (checks.pool_release(object, &is_traced)) {
                object_destroy(object);
            }
            continue;
        }
        if (pool_capacity(top) > LARGEST_KEPT_POOL) {
            pool_free_storage(top);
        }
        if (OWN(pools)->depth == handle.ref__depth) {
            return top;
        }
        pool_set_depth(OWN(pools)->depth - 1);
    }
    return NULL;
}

/* Serials are unique across threads, each of which takes a range at a time. */
static uint64_t pool_new_serial(void) {
    static uint64_t taken;
    if (OWN(last_serial) % SERIALS_AT_A_TIME == 0) {
        port_lock(LOCK_SERIALS);
        OWN(last_serial) = taken += SERIALS_AT_A_TIME;
        port_unlock(LOCK_SERIALS);
    }
    return ++OWN(last_serial);
}

/* Makes room to push one more. */
SELDOM static bool pools_grow(void) {
    if (!pools_open()) {
        return false;
    }
    size_t count = OWN(pools)->capacity;
    size_t capacity = count ? count * 2 : 4;
    if (!memory_can_hold(capacity, sizeof(Pool))) {
        return false;
    }
    Pool *pushed = ref__grow(OWN(pools)->pushed, count * sizeof(Pool), capacity * sizeof(Pool));
    if (pushed) {
        memset(pushed + count, 0, (capacity - count) * sizeof(Pool));
        OWN(pools)->pushed = pushed;
        OWN(pools)->capacity = capacity;
    }
    return pushed != NULL;
}

RefPool ref_pool_push(const char *name) {
    if (OWN(pools)->depth == OWN(pools)->capacity && !pools_grow()) {
        return (RefPool){0};
    }
    pool_set_depth(OWN(pools)->depth + 1);
    Pool *pool = pool_at(OWN(pools)->depth);
    pool->name = name ? name : "";
    pool->serial = pool_new_serial();
    pool->clearing = false;
    return ref_pool_current();
}

RefPool ref_pool_current(void) {
    return (RefPool){pool_at(OWN(pools)->depth)->serial, OWN(pools)->depth};
}

void ref_pool_clear(RefPool pool) {
    bool was_clearing = ref_pool_is_clearing(pool);
    Pool *drained = pool_drain(pool);
    if (drained) {
        drained->clearing = was_clearing;
    }
    heap_end_frame();
}

void ref_pool_pop(RefPool pool) {
    const Pool *top = pool_at(OWN(pools)->depth);
    if (pool.ref__depth && top->serial == pool.ref__serial && !pool_count(top) && !top->clearing) {
        pool_set_depth(pool.ref__depth - 1); /* as for most of a script engine's calls */
        heap_end_frame();
        return;
    }
    ref_pool_clear(pool);
    if (pool.ref__depth && pool_find(pool)) {
        pool_set_depth(pool.ref__depth - 1);
    }
}

void ref__pool_leave(const RefPool *pool) {
    ref_pool_pop(*pool);
}

Ref *ref__pool_pop_keeping(RefPool pool, Ref *object) {
    ref__retain(object);
    ref_pool_pop(pool);
    return ref__autorelease(object);
}

Ref *ref__autorelease_slow(Ref *object) {
    return pool_add((RefPool){0}, object);
}

Ref *ref__pool_add(RefPool pool, Ref *object) {
    return pool_add(pool, object);
}

size_t ref_pool_count(RefPool pool) {
    return pool_count(pool_find(pool));
}

static bool pool_contains(const Pool *pool, const Ref *object) {
    for (size_t i = pool_count(pool); i > 0; i--) {
        if (pool->objects[i - 1] == object) {
            return true;
        }
    }
    return false;
}

bool ref__pool_contains(RefPool pool, const Ref *object) {
    return pool_contains(pool_find(pool), object);
}

bool ref__in_pools(const Ref *object) {
    for (size_t depth = 0; depth <= OWN(pools)->depth; depth++) {
        if (pool_contains(pool_at(depth), object)) {
            return true;
        }
    }
    return false;
}

bool ref_pool_is_clearing(RefPool pool) {
    const Pool *found = pool_find(pool);
    return found && found->clearing;
}

const char *ref_pool_name(RefPool pool) {
    const Pool *found = pool_find(pool);
    return found ? found->name : NULL;
}

void ref_pool_dump(RefPool pool, FILE *out) {
    const Pool *found = pool_find(pool);
    if (!found) {
        fputs("pool: closed\n", out);
        return;
    }
    size_t count = pool_count(found);
    fprintf(out, "pool \"%s\": %lu object%s\n", found->name, (unsigned long)count,
            count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++) {
        const Ref *object = found->objects[i];
        fprintf(out, "  %s %p count %" PRIu32 "\n", object->ref__class->name, (const void *)object,
                ref__count(object));
    }
}

INTERNAL bool pools_are_idle(void) {
    pools_enter(thread_current());
    return !OWN(pools)->depth && !pool_count(&OWN(pools)->default_pool);
}

/* Frees the arrays of the thread's empty pools, whether open or popped. */
SELDOM INTERNAL void pools_trim(void) {
    pools_enter(thread_current());
    for (size_t depth = 0; depth <= OWN(pools)->capacity; depth++) {
        if (!pool_count(pool_at(depth))) {
            pool_free_storage(pool_at(depth));
        }
    }
}

/* Drains the thread's pools and frees them. */
SELDOM static void pools_close(void) {
    pools_enter(thread_current());
    ref_pool_clear((RefPool){DEFAULT_POOL_SERIAL, 0});
    if (!has_pools()) { /* a destroy hook has called ref_shutdown() */
        return;
    }
    pools_trim();
    Thread *thread = thread_current();
    if (thread->pools->pushed) {
        ref__free(thread->pools->pushed, thread->pools->capacity * sizeof(Pool));
    }
    allocator_free(thread->pools, sizeof(Pools));
    thread->pools = NULL;
    pools_enter(thread);
}
