/*
 * What inline code reads of the calling thread: its free blocks, and the room in its current pool.
 * Private to refgen.
 */
#ifndef REF__MEMORY_CACHE_H
#define REF__MEMORY_CACHE_H

#include "../port/compiler.h"

REF__BEGIN_DECLARATIONS

/* The unused end of a pool's array of objects. */
typedef struct Ref__PoolRoom {
    struct Ref **next;
    struct Ref **end;
} Ref__PoolRoom;

/* Blocks ready to be handed out: a linked list for each multiple of 8 bytes. */
#define REF__LARGEST_CACHED 512
typedef struct Ref__Cache {
    void *blocks[REF__LARGEST_CACHED / 8];
} Ref__Cache;

/*
 * Neither pointer is ever NULL. A new thread starts with a full pool and an empty cache, which send
 * it to the slow paths, so the inline ones need no test for "not set up yet".
 */
typedef struct Ref__Thread {
    Ref__PoolRoom *pool;
    Ref__Cache *cache;
#ifndef REF__WITHOUT_CONTAINERS
    uint32_t list_edits; /* how often it has moved a list's items, which loops need to know */
#endif
} Ref__Thread;

REF__DECLARE_THREAD(Ref__Thread);

/* A block from the thread's cache, or NULL if it has none of this size. */
REF__ALWAYS_INLINE void *ref__cache_take(size_t size) {
    if (size > REF__LARGEST_CACHED) {
        return NULL;
    }
    void **list = &ref__thread.cache->blocks[(size - 1) / 8];
    void *block = *list;
    if (REF__LIKELY(block)) {
        *list = *(void **)block;
    }
    return block;
}

/* Fresh blocks are linked a page at a time, so a quiet size class touches little memory. */
#define REF__CARVE_SIZE 4096

/* For a loop that takes many blocks: fetches the two cache lines that lie a page further on. */
REF__ALWAYS_INLINE void ref__fetch_next_page(const void *block) {
    __builtin_prefetch((const void *)((uintptr_t)block + REF__CARVE_SIZE));
    __builtin_prefetch((const void *)((uintptr_t)block + REF__CARVE_SIZE + 64));
}

REF__END_DECLARATIONS

#endif
