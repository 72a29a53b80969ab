/* The first 16 bytes of every object, and the inline retain, release and autorelease. */
#ifndef REF__OBJECT_H
#define REF__OBJECT_H

#include "../memory/cache.h"

#ifdef __cplusplus
#include "casts_cpp.h"
#else
#include "casts.h"
#endif

/* Goes up whenever code generated before a change would not work with the runtime after it. */
#define REF__ABI 3

REF__BEGIN_DECLARATIONS

/** Describes an object type at run time. */
typedef struct RefClass RefClass;

/** Any object. */
typedef struct Ref Ref;

struct Ref {
    union {
        const RefClass *ref__class;
        Ref *ref__type;
        char ref__is_Ref;
    };
    uint32_t ref__count;
    uint32_t ref__extra; /* the number of weak references, and flags: see core.h */
};

/*
 * `ref__count` holds the number of references in its low 30 bits, under two flags.
 *
 *   0                   dying or destroyed: retain and release do nothing
 *   1 to SATURATED - 1  one thread's object, counted inline
 *   SATURATED           never counted again, so it leaks rather than dies too early
 *   | CHECKED           made under REF_DEBUG: each change is checked first
 *   | SHARED            changed atomically; releases are acquire-release, so whichever thread
 *                       destroys the object sees what the others did to it
 *
 * So one unsigned comparison sends all but the common case out of line.
 */
#define REF__SATURATED (UINT32_C(1) << 29)
#define REF__CHECKED (UINT32_C(1) << 30)
#define REF__SHARED (UINT32_C(1) << 31)

/* A flag in `ref__extra`: a history records the object's edits. */
#define REF__RECORDED UINT32_C(8)

/* `ref__extra` counts weak references in steps of this, up to a limit. */
#define REF__ONE_WEAK UINT32_C(16)
#define REF__MOST_WEAK (UINT32_MAX / 2 - REF__ONE_WEAK)

void ref__retain_slow(Ref *object);
void ref__release_slow(Ref *object);
Ref *ref__autorelease_slow(Ref *object);
Ref *ref__weak_read_slow(Ref *target);

static inline uint32_t ref__load_count(const Ref *object) {
    return REF__ATOMIC_LOAD(&object->ref__count, RELAXED);
}

static inline bool ref__counted_inline(uint32_t count) {
    return count - 1 < REF__SATURATED - 1;
}

static inline Ref *ref__retain(Ref *object) {
    if (object) {
        uint32_t count = ref__load_count(object);
        if (REF__LIKELY(ref__counted_inline(count))) {
            object->ref__count = count + 1;
        } else {
            ref__retain_slow(object);
        }
    }
    return object;
}

/* Returns false, having done nothing, for the last reference and for a count with a flag. */
static inline bool ref__release_inline(Ref *object) {
    uint32_t count = ref__load_count(object);
    if (!REF__LIKELY(count - 2 < REF__SATURATED - 2)) {
        return false;
    }
    object->ref__count = count - 1;
    return true;
}

static inline void ref__release(REF__TAKES Ref *object) {
    REF__OPAQUE;
    if (object && !ref__release_inline(object)) {
        ref__release_slow(object);
    }
}

/* Stands for a variable of any object type. */
typedef Ref *__attribute__((__may_alias__)) Ref__Variable;

static inline Ref *ref__take(void *variable) {
    Ref *object = *(Ref__Variable *)variable;
    *(Ref__Variable *)variable = NULL;
    return object;
}

static inline void ref__leave_scope(const void *variable) {
    ref__release(*(const Ref__Variable *)variable);
}

static inline Ref *ref__autorelease(Ref *object) {
    Ref__PoolRoom *pool = ref__thread.pool;
    if (REF__LIKELY(object && ref__counted_inline(ref__load_count(object)) &&
                    pool->next != pool->end)) {
        *pool->next++ = object;
        return object;
    }
    return ref__autorelease_slow(object);
}

static inline Ref *ref__weak_read(Ref *target) {
    if (!target || REF__LIKELY(ref__counted_inline(ref__load_count(target)))) {
        return target;
    }
    return ref__weak_read_slow(target);
}

static inline const RefClass *ref__real_class(const Ref *object) {
    return object ? object->ref__class : NULL;
}

REF__END_DECLARATIONS

#endif
