/* What later layers ask the core to call. It reaches them in no other way but through a class. */
#ifndef REF__CORE_HOOKS_H
#define REF__CORE_HOOKS_H

#include "../port/port.h"

#include "class.h"

/* The checks of REF_DEBUG. Any of them may stop the program. */
typedef struct Checks {
    /* These replace the allocation and the freeing of an object's block. */
    Ref *(*allocate)(const RefClass *cls, void *caller);
    void (*free)(Ref *object);
    /* The object's fields have been released. */
    void (*retire)(Ref *object);
    void (*use)(const Ref *object, const char *operation);
    void (*weak_use)(const Ref *target, uint32_t extra);
    void (*retain)(Ref *object);
    /* These two drop the reference, and return whether it was the last. */
    bool (*release)(Ref *object, bool by_field);
    bool (*pool_release)(Ref *object, bool *is_traced);
    /* A reference passes to a field, or to a pool. */
    void (*field_entry)(Ref *object);
    void (*pool_entry)(Ref *object);
    /* For the graph layer: a copy made by the clone `root`, and ref_release_cyclic(). */
    void (*copy_origin)(Ref *copy, const Ref *root);
    void (*cyclic_release)(const Ref *object);
    void (*cyclic_death)(Ref *object);
    /* Text is about to be stored; the block of a text is no longer needed. */
    void (*text_use)(const char *data, size_t length);
    void (*text_free)(char *block, size_t size);
    void (*report_leaks)(void);
    /* Frees what the checks have been holding back. */
    void (*free_caches)(void);
} Checks;

/* Under the checks, a text's block has at least this size, which is a power of two. */
#define LEAST_CHECKED_TEXT_BLOCK 64

/* The debug layer defines it. If that is compiled out, nothing reads it. */
INTERNAL const Checks checks;

#ifdef REF_NO_DEBUG
#define HAS_CHECKS false
#else
#define HAS_CHECKS true
#endif

/* The death of an object that has an id or watchers. */
typedef struct WatchHooks {
    void (*tell)(Ref *object);
    /* Stores `next` in a word that is kept for the object, and returns what was there. */
    Ref *(*exchange_deferred)(Ref *object, Ref *next);
    void (*forget)(Ref *object);
} WatchHooks;

/* It is set before any object is watched. */
INTERNAL const WatchHooks *watch_hooks;

#ifndef REF__WITHOUT_GRAPH
/* While ref_release_cyclic() runs, it hears of each retain and release of a dying object. */
typedef struct DyingCounts {
    void (*change)(struct DyingCounts *counts, const Ref *object, int change);
} DyingCounts;

/* Sets this thread's, which may be NULL, and returns the one that it had. */
INTERNAL DyingCounts *dying_counts_exchange(DyingCounts *counts);
#endif

#endif
