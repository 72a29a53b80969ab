/*
 * Blocks of memory, and the threads that use them.
 *
 * A *block* is what one allocation returns. It is freed with the size that it was given, which is
 * never 0. A small block comes from a *slab*, which holds many blocks of one size, and a thread's
 * slabs make up its *heap*. Any other block comes from the *allocator*: the user's, or malloc.
 */
#ifndef REF__MEMORY_H
#define REF__MEMORY_H

#include "../port/port.h"

#include "cache.h"
#include "error.h"
#include "exported.h"
#include "links.h"

/* Sets the thread's last error, and returns NULL. */
INTERNAL void *fail_null(RefError error);

/* The start of the runtime */

/* Whether REF_DEBUG is on. It is set once, before the first allocation. */
INTERNAL bool checks_enabled;

/* Whether a sanitizer or Valgrind watches the program's memory. It is set at the same time. */
INTERNAL bool memory_is_watched;

/* A hook that is called once, before the first allocation. NULL unless a later layer defines it. */
INTERNAL void (*const start_hook)(void);

/* Does nothing but the first time. */
INTERNAL void runtime_start(void);

/* Blocks. The first two are ref__allocate() and ref__free(), inlined where speed matters. */

INTERNAL void *memory_allocate(size_t size);
INTERNAL void memory_free(void *block, size_t size);
INTERNAL bool memory_can_hold(size_t count, size_t size);
INTERNAL void memory_fetch_ahead(const void *block);
INTERNAL void memory_trim(void);
INTERNAL void memory_configure(void);

/* Tells whoever watches memory that using these bytes is a mistake, or no longer is. */

static inline void memory_forbid(void *start, size_t size) {
    if (memory_is_watched) {
        port_forbid(start, size);
    }
}

static inline void memory_allow(void *start, size_t size) {
    if (memory_is_watched) {
        port_allow(start, size);
    }
}

/* The allocator */

typedef void *(*Reallocate)(void *context, void *block, size_t old_size, size_t new_size);

INTERNAL void *allocator_allocate(size_t size);
INTERNAL void *allocator_resize(void *block, size_t old_size, size_t new_size);
INTERNAL void allocator_free(void *block, size_t size);
INTERNAL bool allocator_replace(Reallocate reallocate, void *context);
INTERNAL bool allocator_is_malloc(void);

/* Slabs and heaps */

typedef struct Chunk Chunk;
typedef struct Slab Slab;
typedef struct Heap Heap;

#define SLAB_SIZE ((size_t)64 * 1024)

/* 0 while the slabs are off. It changes only while nothing is allocated. */
INTERNAL size_t largest_slab_block;

static inline bool comes_from_a_slab(size_t size) {
    return HAS_ROOM_FOR_SLABS && size <= largest_slab_block;
}

INTERNAL void *chunk_take_slab(Chunk **home);
INTERNAL void chunk_return_slab(Chunk *chunk, const void *slab);
INTERNAL void chunks_trim(void);

INTERNAL void *slab_allocate(size_t size);
INTERNAL void slab_free(void *block);
INTERNAL Slab *slab_of(void *block);
INTERNAL bool slab_is_this_threads(const Slab *slab);
INTERNAL void slab_put_chain(Slab *slab, void *first, void *last, uint32_t count);

INTERNAL Heap *heap_adopt(void);
INTERNAL void heap_enter(Heap *heap);
INTERNAL void heap_end_frame(void);
INTERNAL void heap_trim(void);
INTERNAL void heap_abandon(void);

/* Threads */

/*
 * What a thread's exit must clean up. A thread that has one is *attached*. It is not thread-local,
 * since Apple's systems and emulated TLS may free such variables, and make them afresh, before the
 * exit is announced.
 */
typedef struct Thread {
    Heap *heap; /* NULL while the slabs are off */
    struct Pools *pools;
    void (*close_pools)(void); /* set along with `pools` */
#ifndef REF__WITHOUT_VALUES
    Ref__Kept *kept;
#endif
} Thread;

/* What `ref__thread.cache` points at while the thread has no heap. It is never written. */
INTERNAL Ref__Cache no_cache;

INTERNAL Thread *thread_current(void);
INTERNAL Thread *thread_attach(void);
INTERNAL void thread_detach(void);
INTERNAL bool thread_is_alone(void);

#endif
