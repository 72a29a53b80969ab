/* Counts, clones, classes, weak references and pools. Include ref.h. */
#ifndef REF__CORE_PUBLIC_H
#define REF__CORE_PUBLIC_H

#include "../memory/error.h"
#include "object.h"

REF__BEGIN_DECLARATIONS

/** The value of a `bytes` field, borrowed. */
typedef struct RefBytes {
    const uint8_t *data;
    size_t size;
} RefBytes;

/* Counts */

/** The object as a `Ref *`. Keeps const. */
#define REF(object) REF__UPCAST(Ref, object)

/** Adds a reference, and returns the object. */
#define ref_retain(object) REF__SAME_TYPE(REF__MODEL(ref__retain), object)

/** Drops a reference. Dropping the last one destroys the object. */
#define ref_release(object) ref__release(REF(REF__OWNED(object)))

/**
 * Hands a reference to the current pool, and returns the object. If memory runs out, it releases
 * the reference and returns NULL.
 */
#define ref_autorelease(object) REF__SAME_TYPE(REF__MODEL(ref__autorelease), REF__OWNED(object))

/** Sets a `T *` variable to NULL, then releases what it held: `ref_clear(&node)`. */
#define ref_clear(variable) ref__release(REF(REF__TAKE(ref__take, variable)))

/** Sets a `T *` variable to NULL, and returns what it held, to hand that reference on. */
#define ref_steal(variable) REF__TAKE(REF__IF_ANALYZED(ref__take_unseen, ref__take), variable)

/** `REF_AUTO Node *node = node_new();` releases what the variable holds when its block is left. */
#define REF_AUTO __attribute__((__cleanup__(ref__leave_scope), __unused__))

/** The number of references: 1 at birth, and UINT32_MAX for good once it has saturated. */
#define ref_count(object) ref__count(REF(object))

/* Copies */

/** A deep copy of the object's real class, autoreleased. */
#define ref_clone(object) REF__SAME_TYPE(ref__clone, object)

/** A shallow copy, autoreleased: new containers with the same objects in them. */
#define ref_copy(object) REF__SAME_TYPE(ref__copy, object)

/* Classes */

/** The object's real class. */
#define ref_class_of(object) ref__real_class(REF(object))

/** Whether the object's class is `cls`, descends from it or implements it. */
#define ref_is_a(object, cls) ref__descends(REF(object), (cls))

/** The name of the class's C type, such as "Node". */
const char *ref_class_name(const RefClass *cls);

/** The class that this one extends, or NULL. */
const RefClass *ref_class_parent(const RefClass *cls);

/* Weak references */

/** Refers to an object without keeping it alive. Starts as `{0}`; clear it when done. */
typedef struct RefWeak {
    Ref *ref__target;
} RefWeak;

/** Points a `RefWeak *` at the object, or at nothing. Fails if the object is dying. */
#define ref_weak_set(weak, object) ref__weak_set((weak), REF(object))

/** The target, or NULL once its count has reached 0. The current pool keeps a shared one alive. */
#define ref_weak_get(weak) ref__weak_get(weak)

/** Points the reference at nothing. */
void ref_weak_clear(RefWeak *weak);

/* Pools */

/** Names a pool on this thread's stack. The handle is dead once its pool has been popped. */
typedef struct RefPool {
    uint64_t ref__serial;
    size_t ref__depth;
} RefPool;

/**
 * Opens a pool, which becomes the current one. `name` must outlive it. If memory runs out, it
 * returns a dead handle, and the pool below stays current.
 */
RefPool ref_pool_push(const char *name);

/** Clears and closes the pool and those above it. The default pool is only cleared. */
void ref_pool_pop(RefPool pool);

/** Pops the pool, and returns the object, autoreleased into the pool below. */
#define ref_pool_pop_keeping(pool, object) REF__SAME_TYPE_IN(ref__pool_pop_keeping, pool, object)

/** The innermost open pool, which is the thread's default pool if none has been pushed. */
RefPool ref_pool_current(void);

/** Pops the pools above this one, then releases its objects, newest first, until it is empty. */
void ref_pool_clear(RefPool pool);

/** Like ref_autorelease(), into any open pool. A dead handle stands for the current pool. */
#define ref_pool_add(pool, object)                                                                 \
    REF__SAME_TYPE_IN(ref__pool_add, pool, REF__IF_ANALYZED(ref_autorelease, REF__OWNED)(object))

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
 * It fails while anything is allocated. No other thread may be using the runtime.
 */
bool ref_use_allocator(void *(*reallocate)(void *context, void *block, size_t old_size,
                                           size_t new_size),
                       void *context);

/* What the macros above call. */

uint32_t ref__count(const Ref *object);
REF__LENDS Ref *ref__clone(const Ref *object);
REF__GIVES Ref *ref__new_clone(const Ref *object);
REF__LENDS Ref *ref__copy(const Ref *object);
bool ref__descends(const Ref *object, const RefClass *cls);
bool ref__weak_set(RefWeak *weak, Ref *object);
REF__LENDS Ref *ref__pool_pop_keeping(RefPool pool, Ref *object);
REF__LENDS Ref *ref__pool_add(RefPool pool, Ref *object);
bool ref__pool_contains(RefPool pool, const Ref *object);
bool ref__in_pools(const Ref *object);
void ref__pool_leave(const RefPool *pool);

REF__LENDS static inline Ref *ref__weak_get(const RefWeak *weak) {
    REF__OPAQUE;
    return ref__weak_read(weak->ref__target);
}

REF__END_DECLARATIONS

#ifdef __cplusplus
REF__TEMPLATE(ref_retain, (const Object &object), object)
#undef ref_retain
REF__TEMPLATE(ref_release, (const Object &object), object)
#undef ref_release
REF__TEMPLATE(ref_autorelease, (const Object &object), object)
#undef ref_autorelease
REF__TEMPLATE(ref_count, (const Object &object), object)
#undef ref_count
REF__TEMPLATE(ref_clone, (const Object &object), object)
#undef ref_clone
REF__TEMPLATE(ref_copy, (const Object &object), object)
#undef ref_copy
REF__TEMPLATE(ref_class_of, (const Object &object), object)
#undef ref_class_of
REF__TEMPLATE(ref_is_in_pools, (const Object &object), object)
#undef ref_is_in_pools
REF__TEMPLATE(ref_clear, (Object * *variable), variable)
#undef ref_clear
REF__TEMPLATE(ref_steal, (Object * *variable), variable)
#undef ref_steal
REF__TEMPLATE(ref_is_a, (const Object &object, const RefClass *cls), object, cls)
#undef ref_is_a
REF__TEMPLATE(ref_weak_set, (RefWeak * weak, const Object &object), weak, object)
#undef ref_weak_set
REF__TEMPLATE(ref_weak_get, (const RefWeak *weak), weak)
#undef ref_weak_get
REF__TEMPLATE(ref_pool_pop_keeping, (RefPool pool, const Object &object), pool, object)
#undef ref_pool_pop_keeping
REF__TEMPLATE(ref_pool_add, (RefPool pool, const Object &object), pool, object)
#undef ref_pool_add
REF__TEMPLATE(ref_pool_contains, (RefPool pool, const Object &object), pool, object)
#undef ref_pool_contains
#endif

#endif
