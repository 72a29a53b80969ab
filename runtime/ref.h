/**
 * @file
 * The refgen runtime: reference counts, autorelease pools and operations on any object.
 *
 * Three words describe ownership:
 *  - autoreleased: held by the current pool; retain it to keep it.
 *  - owned: the caller releases it.
 *  - borrowed: lasts while its holder keeps it. Every argument and every getter's result is.
 *
 * A macro's `object` is a pointer to any object type, and may be null. The macro evaluates it once
 * and does not compile for other pointers. Names with a double underscore are private.
 */
#ifndef REF__H
#define REF__H

#include "ref/core/object.h"

#include <stdio.h>

REF__BEGIN_DECLARATIONS

/** The value of a `bytes` field, borrowed. */
typedef struct RefBytes {
    const uint8_t *data;
    size_t size;
} RefBytes;

/* Errors */

/** Why a call returned NULL or false. A call that fails changes nothing and leaks nothing. */
typedef enum RefError {
    REF_ERROR_NONE,
    REF_ERROR_MEMORY,   /**< An allocation failed. */
    REF_ERROR_ARGUMENT, /**< NULL for a required value, a dying object, or no such element. */
    REF_ERROR_HOOK      /**< An init hook, a clone hook or an extern's `copy` refused. */
} RefError;

/** The cause of this thread's latest failure. Like `errno`, success does not reset it. */
RefError ref_last_error(void);

/* Counts */

/** The object as a `Ref *`. Keeps const. */
#define REF(object) REF__UPCAST(Ref, object)

/** Adds a reference, and gives the object back. */
#define ref_retain(object) REF__SAME_TYPE(ref__retain, object)

/** Drops a reference. Dropping the last one destroys the object. */
#define ref_release(object) ref__release(REF(REF__OWNED(object)))

/** Releases it, then destroys what it reached that only cycles hold. False: it only released. */
#define ref_release_cyclic(object) ref__release_cyclic(REF(REF__OWNED(object)))

/** Hands a reference to the current pool. Out of memory: releases it and gives NULL. */
#define ref_autorelease(object) REF__SAME_TYPE(ref__autorelease, REF__OWNED(object))

/** The number of references: 1 at birth, and UINT32_MAX for good once it has saturated. */
#define ref_count(object) ref__count(REF(object))

/* Any object */

/** A deep copy of the object's real class, autoreleased. */
#define ref_clone(object) REF__SAME_TYPE(ref__clone, object)

/** Whether two objects have one class and no path of fields that tells them apart. */
#define ref_equal(a, b) ref__equal(REF(a), REF(b))

/** Equal objects hash alike, within one run of the program. Never allocates. */
#define ref_hash(object) ref__hash(REF(object))

/** Writes the object and all that it holds to a `FILE *`, for people to read. */
#define ref_print(object, out) ref__print(REF(object), (out))

/** `(object, visit, context)`: calls `visit(Ref *child, context)` for each strong reference. */
#define ref_each_child(object, ...) ref__each_child(REF(object), __VA_ARGS__)

/** Makes the counts of the object, and of all that it reaches, safe for several threads. */
#define ref_share(object) ref__share(REF(object))

/**
 * `REF_EACH(child, node_children, root) { ... }` loops over a list or an array by index. It
 * evaluates `owner` once, retains nothing, and reads the count each turn. A null one has no items.
 */
#define REF_EACH(item, field, owner)                                                               \
    REF__EACH(item, field##_count, field##_at, owner, ref__each_##item, ref__owner_##item)

/* Classes */

/** The object's real class. */
#define ref_class_of(object) ref__real_class(REF(object))

/** Whether the object's class is `cls`, descends from it or implements it. */
#define ref_is_a(object, cls) ref__descends(REF(object), (cls))

/** The name of the class's C type, such as "Node". */
const char *ref_class_name(const RefClass *cls);

/** The class that this one extends, or NULL. */
const RefClass *ref_class_parent(const RefClass *cls);

/* Script engines */

/** A number that no other object ever has, given on first use. 0 when out of memory. */
#define ref_id(object) ref__id(REF(object))

/** `(object, on_destroy, context)`: calls `on_destroy(Ref *, context)` at death, fields intact. */
#define ref_watch(object, ...) ref__watch(REF(object), __VA_ARGS__)

/** Undoes one ref_watch() with the same arguments. False if there was none. */
#define ref_unwatch(object, ...) ref__unwatch(REF(object), __VA_ARGS__)

/* Weak references */

/** Refers to an object without keeping it alive. Starts as `{0}`; clear it when done. */
typedef struct RefWeak {
    Ref *ref__target;
} RefWeak;

/** Points a `RefWeak *` at the object, or at nothing. False if the object is dying. */
#define ref_weak_set(weak, object) ref__weak_set((weak), REF(object))

/** The target, or NULL once its count has reached 0. The current pool keeps a shared one alive. */
static inline Ref *ref_weak_get(const RefWeak *weak) {
    return ref__weak_read(weak->ref__target);
}

/** Points the reference at nothing. */
void ref_weak_clear(RefWeak *weak);

/* Pools */

/** Names a pool on this thread's stack. The handle is dead once its pool has been popped. */
typedef struct RefPool {
    uint64_t ref__serial;
    size_t ref__depth;
} RefPool;

/** Opens a pool, which becomes current. `name` must outlive it. Out of memory: a dead handle. */
RefPool ref_pool_push(const char *name);

/** Clears and closes the pool and those above it. The default pool is only cleared. */
void ref_pool_pop(RefPool pool);

/** Pops the pool, and gives the object back autoreleased into the pool below. */
#define ref_pool_pop_keeping(pool, object) REF__SAME_TYPE_IN(ref__pool_pop_keeping, pool, object)

/** The innermost open pool, which is the thread's default pool if none has been pushed. */
RefPool ref_pool_current(void);

/** Pops the pools above this one, then releases its objects, newest first, until it is empty. */
void ref_pool_clear(RefPool pool);

/** Like ref_autorelease(), into any open pool. A dead handle stands for the current pool. */
#define ref_pool_add(pool, object) REF__SAME_TYPE_IN(ref__pool_add, pool, REF__OWNED(object))

/** How many references the pool holds. */
size_t ref_pool_count(RefPool pool);

/** Whether the pool holds the object. Looks at each entry. */
#define ref_pool_contains(pool, object) ref__pool_contains((pool), REF(object))

/** Whether the pool is releasing its objects just now. */
bool ref_pool_is_clearing(RefPool pool);

/** The name given to ref_pool_push(), "default", or NULL for a dead handle. */
const char *ref_pool_name(RefPool pool);

/** Writes the pool's name and size, then each object's class, address and count. */
void ref_pool_dump(RefPool pool, FILE *out);

/** Whether any pool of this thread holds the object. Looks at each entry. */
#define ref_is_in_pools(object) ref__in_pools(REF(object))

/** A statement that pushes a pool, and pops it on any exit from the enclosing block. */
#define REF_POOL_SCOPE(name)                                                                       \
    RefPool REF__UNIQUE(ref__scope_) __attribute__((__cleanup__(ref__pool_leave), __unused__)) =   \
        ref_pool_push(name)

/* The runtime as a whole */

/** Drains this thread's pools and gives back its caches. The runtime stays usable. */
void ref_shutdown(void);

/** Gives this thread's and the process's unused memory back. No object or pool changes. */
void ref_trim(void);

/**
 * Sends every allocation of the runtime to `reallocate`; NULL restores the default.
 *
 * A null `block` asks for a new one, and a `new_size` of 0 frees, which cannot fail. Otherwise NULL
 * means failure and leaves `block` as it was. Blocks are aligned as malloc's are.
 * False while anything is allocated. No other thread may be using the runtime.
 */
bool ref_use_allocator(void *(*reallocate)(void *context, void *block, size_t old_size,
                                           size_t new_size),
                       void *context);

/* What the macros above call. */

typedef struct Ref__Loop {
    size_t index;
    bool going; /* false while the body runs, and so after a `break` */
} Ref__Loop;

#define REF__EACH(item, count, at, owner, loop, held)                                              \
    for (Ref__Loop loop = {0, true}; loop.going; loop.going = false)                               \
        for (REF__VARIABLE(held, owner); loop.going && (held); loop.going = false)                 \
            for (; loop.going && loop.index < count(held); loop.index++)                           \
                for (REF__VARIABLE(item, (loop.going = false, at(held, loop.index))); !loop.going; \
                     loop.going = true)

uint32_t ref__count(const Ref *object);
bool ref__release_cyclic(Ref *object);
Ref *ref__clone(const Ref *object);
Ref *ref__new_clone(const Ref *object);
bool ref__equal(const Ref *a, const Ref *b);
uint64_t ref__hash(const Ref *object);
void ref__print(const Ref *object, FILE *out);
void ref__each_child(Ref *object, void (*visit)(Ref *, void *), void *context);
bool ref__share(Ref *object);
bool ref__descends(const Ref *object, const RefClass *cls);
uint64_t ref__id(Ref *object);
bool ref__watch(Ref *object, void (*on_destroy)(Ref *, void *), void *context);
bool ref__unwatch(Ref *object, void (*on_destroy)(Ref *, void *), void *context);
bool ref__weak_set(RefWeak *weak, Ref *object);
Ref *ref__pool_pop_keeping(RefPool pool, Ref *object);
Ref *ref__pool_add(RefPool pool, Ref *object);
bool ref__pool_contains(RefPool pool, const Ref *object);
bool ref__in_pools(const Ref *object);
void ref__pool_leave(const RefPool *pool);

REF__END_DECLARATIONS

#endif
