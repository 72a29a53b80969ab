/* The header of every object, the inline paths over it, and the checked casts. Include ref.h. */
#ifndef REF__OBJECT_H
#define REF__OBJECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Goes up whenever code generated before a change would not work with the runtime after it. */
#define REF__ABI 1

#define REF__PASTE(a, b) a##b
#define REF__JOIN(a, b) REF__PASTE(a, b)
#define REF__LIKELY(condition) __builtin_expect(!!(condition), 1)
#define REF__ALWAYS_INLINE static inline __attribute__((__always_inline__))

/*
 * In a shared library the default TLS model makes a call for each access. The fast model takes a
 * little of the space that glibc sets aside at start-up; REF_DYNAMIC_TLS opts out of it.
 */
#if defined(__GLIBC__) && !defined(REF_DYNAMIC_TLS)
#define REF__THREAD_LOCAL __thread __attribute__((__tls_model__("initial-exec")))
#else
#define REF__THREAD_LOCAL __thread
#endif

/*
 * Each object struct starts with a union of its parent and of members that are never read:
 * `ref__type` names the struct's own type, and there is a `ref__is_T` for it and for each ancestor.
 * REF__UPCAST compiles only if that member is there, and keeps const. REF__SAME_TYPE gives a
 * `Ref *` result the static type of `object`. Neither evaluates `object` a second time.
 */
#ifdef __cplusplus
#define REF__BEGIN_DECLARATIONS extern "C" {
#define REF__END_DECLARATIONS }
extern "C++" {
template <class To> inline To *ref__upcast(void *object, char *) {
    return static_cast<To *>(object);
}
template <class To> inline const To *ref__upcast(const void *object, const char *) {
    return static_cast<const To *>(object);
}
template <class Type> inline Type ref__zero() {
    return Type();
}
}
#define REF__UPCAST(Type, tag, object)                                                             \
    ref__upcast<Type>((object), static_cast<decltype(&(object)->tag)>(nullptr))
#define REF__SAME_TYPE(object, result)                                                             \
    ref__upcast<__typeof__(*(object)->ref__type)>((result), static_cast<char *>(nullptr))
#define REF__ZERO(Type) ref__zero<Type>()
#else
#define REF__BEGIN_DECLARATIONS
#define REF__END_DECLARATIONS
#define REF__UPCAST(Type, tag, object)                                                             \
    ((__typeof__(_Generic(&(object)->tag, char *: (Type *)0, default: (const Type *)0)))(          \
        const void *)(object))
/* An assignment, unlike a cast, draws no warning when the macro is used as a statement. */
#define REF__SAME_TYPE(object, result) ((__typeof__(&*(object)->ref__type)){0} = (void *)(result))
#define REF__ZERO(Type) ((Type){0})
#endif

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
    uint32_t ref__extra; /* see internal.h */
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

/* The free room in a pool. */
typedef struct Ref__PoolRoom {
    Ref **next;
    Ref **end;
} Ref__PoolRoom;

/* Blocks ready to be handed out: a linked list for each multiple of 8 bytes. */
#define REF__LARGEST_CACHED 512
typedef struct Ref__Cache {
    void *blocks[REF__LARGEST_CACHED / 8];
} Ref__Cache;

/* Never null: a new thread has a full pool and an empty cache, which send it out of line. */
typedef struct Ref__Thread {
    Ref__PoolRoom *pool;
    Ref__Cache *cache;
} Ref__Thread;

#ifdef _WIN32 /* where a thread-local variable cannot be reached from another DLL */
Ref__Thread *ref__own_thread(void) __attribute__((__const__));
#define ref__thread (*ref__own_thread())
#else
extern REF__THREAD_LOCAL Ref__Thread ref__thread;
#endif

void ref__retain_slow(Ref *object);
void ref__release_slow(Ref *object);
Ref *ref__autorelease_slow(Ref *object);
Ref *ref__weak_read_slow(Ref *target);

static inline uint32_t ref__load_count(const Ref *object) {
    return __atomic_load_n(&object->ref__count, __ATOMIC_RELAXED);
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

static inline void ref__release(Ref *object) {
    if (object) {
        uint32_t count = ref__load_count(object);
        if (REF__LIKELY(count - 2 < REF__SATURATED - 2)) {
            object->ref__count = count - 1;
        } else {
            ref__release_slow(object);
        }
    }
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
