/*
 * Small blocks. A slab holds blocks of one size, and belongs to one heap for life.
 *
 * A thread has a heap, and works on it without locks. Another thread that frees a block pushes it
 * on the heap's `remote` list, for the owner to collect. When a thread ends, a heap that still has
 * blocks out becomes an orphan: frees then work on it under a lock, until it is empty or a new
 * thread adopts it.
 */
#include "memory.h"

#define SIZE_CLASSES (REF__LARGEST_CACHED / 8)
#define SLAB_HEADER_SIZE 64

/*
 * A thread holds on to a current slab for each size, which could cost an idle one 4 MiB. So once it
 * has carved this much and begins to free, it lets go of all but a few. Small frames soon stop
 * carving, and large ones hardly notice.
 */
#define CARVED_BEFORE_TIDYING ((size_t)384 * 1024)
#define SLABS_KEPT 4

struct Slab {
    Link link; /* in `partial` if it has a free block and is not `current` */
    Heap *heap;
    void *free;
    uint32_t used; /* blocks handed out or in the cache */
    uint32_t block_size;
    uint32_t carved; /* the offset of the first block that has never been used */
    Chunk *chunk;
};

struct Heap {
    Ref__Cache cache; /* first: ref__thread.cache points here */
    Slab *current[SIZE_CLASSES];
    Link *partial[SIZE_CLASSES];
    size_t slab_count;
    size_t carved; /* in bytes, since it was last tidied */
    Link orphan;
    void *remote; /* atomic; the heap's own address while it is an orphan */
};

_Static_assert(sizeof(Slab) <= SLAB_HEADER_SIZE, "the first block would overlap the header");

static Link *orphans; /* under LOCK_ORPHANS */

static inline size_t size_class(size_t size) {
    return (size - 1) / 8;
}

INTERNAL inline Slab *slab_of(void *block) {
    return (Slab *)(void *)((char *)block - ((uintptr_t)block & (SLAB_SIZE - 1)));
}

static inline Heap *thread_heap(void) {
    return HAS_ROOM_FOR_SLABS && ref__thread.cache != &no_cache ? (Heap *)ref__thread.cache : NULL;
}

static void heap_tidy(Heap *heap);

/* Moves a slab to the right list, once it has gained its first free block or become empty. */
OUT_OF_LINE static void slab_refile(Slab *slab, bool is_listed) {
    Heap *heap = slab->heap;
    size_t index = size_class(slab->block_size);
    if (heap->current[index] == slab) {
        return;
    }
    if (is_listed) {
        link_remove(&slab->link);
    }
    if (!slab->used) {
        heap->slab_count--;
        chunk_return_slab(slab->chunk, slab);
        heap_tidy(heap);
    } else if (slab->free) {
        link_push(&heap->partial[index], &slab->link);
    }
}

/* Takes back `count` blocks that are linked from `first` to `last`. */
INTERNAL inline void slab_put_chain(Slab *slab, void *first, void *last, uint32_t count) {
    void *next = slab->free;
    *(void **)last = next;
    slab->free = first;
    if (!REF__LIKELY((slab->used -= count) && next)) {
        slab_refile(slab, next != NULL);
    }
}

static inline void slab_put(Slab *slab, void *block) {
    slab_put_chain(slab, block, block, 1);
}

OUT_OF_LINE static void slab_put_all(void *block) {
    while (block) {
        void *next = *(void **)block;
        slab_put(slab_of(block), block);
        block = next;
    }
}

/* Adds fresh blocks to a slab that has no free one. False if it has no room for more. */
static bool slab_carve(Slab *slab) {
    size_t size = slab->block_size;
    size_t room = SLAB_SIZE - slab->carved;
    size_t count = (room < REF__CARVE_SIZE ? room : REF__CARVE_SIZE) / size;
    if (!count) {
        return false;
    }
    char *block = slab->free = (char *)slab + slab->carved;
    for (size_t i = 1; i < count; i++, block += size) {
        *(void **)(void *)block = block + size;
    }
    *(void **)(void *)block = NULL;
    slab->carved += (uint32_t)(count * size);
    slab->heap->carved += REF__CARVE_SIZE;
    return true;
}

static inline uint32_t slab_carved_count(const Slab *slab) {
    return (slab->carved - SLAB_HEADER_SIZE) / slab->block_size;
}

/* Relinks the free blocks by address, so that objects made one after another lie side by side. */
static void slab_sort(Slab *slab) {
    if (slab->used > slab_carved_count(slab) / 4 * 3) {
        return; /* for so few, reading the whole slab would cost more than it saves */
    }
    uint64_t is_free[SLAB_SIZE / 8 / 64] = {0}; /* a bit for each 8 bytes */
    for (size_t at = 0; at < slab->carved; at += 64) {
        __builtin_prefetch((char *)slab + at); /* or the walk would wait for each block in turn */
    }
    for (void *block = slab->free; block; block = *(void **)block) {
        size_t bit = (size_t)((char *)block - (char *)slab) / 8;
        is_free[bit / 64] |= UINT64_C(1) << (bit % 64);
    }
    void **link = &slab->free;
    for (size_t word = 0; word < sizeof is_free / sizeof *is_free; word++) {
        for (uint64_t bits = is_free[word]; bits; bits &= bits - 1) {
            *link = (char *)slab + (((word * 64) + (size_t)__builtin_ctzll(bits)) * 8);
            link = (void **)*link;
        }
    }
    *link = NULL;
}

SELDOM static Slab *slab_new(Heap *heap, size_t block_size) {
    Chunk *chunk = NULL;
    Slab *slab = chunk_take_slab(&chunk);
    if (slab) {
        *slab = (Slab){.heap = heap,
                       .block_size = (uint32_t)block_size,
                       .carved = SLAB_HEADER_SIZE,
                       .chunk = chunk};
        slab_carve(slab);
        heap->slab_count++;
    }
    return slab;
}

/* Makes all but `kept` of the current slabs ordinary ones, which are returned once empty. */
SELDOM static void heap_demote_current(Heap *heap, size_t kept) {
    heap->carved = 0;
    for (size_t index = 0, met = 0; index < SIZE_CLASSES; index++) {
        Slab *slab = heap->current[index];
        if (slab && ++met > kept) {
            slab_put_all(heap->cache.blocks[index]);
            heap->cache.blocks[index] = NULL;
            heap->current[index] = NULL;
            slab_refile(slab, false);
        }
    }
}

static inline void heap_tidy(Heap *heap) {
    if (heap->carved >= CARVED_BEFORE_TIDYING) {
        heap_demote_current(heap, SLABS_KEPT);
    }
}

/* Takes back what other threads have freed. */
static void heap_collect(Heap *heap) {
    if (REF__ATOMIC_LOAD(&heap->remote, RELAXED)) {
        slab_put_all(REF__ATOMIC_EXCHANGE(&heap->remote, NULL, ACQUIRE));
    }
}

/* Called whenever a pool has been cleared. */
INTERNAL inline void heap_end_frame(void) {
    Heap *heap = thread_heap();
    if (heap) {
        heap_collect(heap);
        heap_tidy(heap);
    }
}

INTERNAL void heap_trim(void) {
    Heap *heap = thread_heap();
    if (heap) {
        heap_collect(heap);
        heap_demote_current(heap, 0);
    }
}

/* Moves all the free blocks of one slab into the cache. */
static bool heap_refill(Heap *heap, size_t index) {
    heap_collect(heap);
    Slab *slab = heap->current[index];
    if (!slab || (!slab->free && !slab_carve(slab))) {
        slab = (Slab *)heap->partial[index];
        if (slab) {
            link_remove(&slab->link);
            slab_sort(slab);
        } else if (!(slab = slab_new(heap, (index + 1) * 8))) {
            return false;
        }
        heap->current[index] = slab;
    }
    heap->cache.blocks[index] = slab->free;
    slab->free = NULL;
    slab->used = slab_carved_count(slab);
    return true;
}

/* A heap for a new thread: an orphan if there is one, so that its gaps are filled. */
SELDOM INTERNAL Heap *heap_adopt(void) {
    Heap *heap = NULL;
    port_lock(LOCK_ORPHANS);
    if (orphans) {
        heap = (Heap *)(void *)((char *)orphans - offsetof(Heap, orphan));
        link_remove(&heap->orphan);
        REF__ATOMIC_STORE(&heap->remote, NULL, RELAXED);
    }
    port_unlock(LOCK_ORPHANS);
    if (!heap) {
        if (!(heap = allocator_allocate(sizeof *heap))) {
            return NULL;
        }
        memset(heap, 0, sizeof *heap);
    }
    return heap;
}

INTERNAL void heap_enter(Heap *heap) {
    ref__thread.cache = heap ? &heap->cache : &no_cache;
}

static void orphan_free_if_empty(Heap *heap) {
    if (!heap->slab_count) {
        link_remove(&heap->orphan);
        allocator_free(heap, sizeof *heap);
    }
}

SELDOM INTERNAL void heap_abandon(void) {
    Heap *heap = thread_heap();
    if (!heap) {
        return;
    }
    heap_enter(NULL);
    heap_demote_current(heap, 0);
    port_lock(LOCK_ORPHANS);
    slab_put_all(REF__ATOMIC_EXCHANGE(&heap->remote, heap, ACQUIRE));
    link_push(&orphans, &heap->orphan);
    orphan_free_if_empty(heap);
    port_unlock(LOCK_ORPHANS);
}

/* False if the heap has been adopted meanwhile. */
static bool orphan_put(Heap *heap, void *block) {
    port_lock(LOCK_ORPHANS);
    bool is_orphan = REF__ATOMIC_LOAD(&heap->remote, RELAXED) == heap;
    if (is_orphan) {
        slab_put(slab_of(block), block);
        orphan_free_if_empty(heap);
    }
    port_unlock(LOCK_ORPHANS);
    return is_orphan;
}

/* The block keeps its slab, and so the heap, alive until it has been handed over. */
OUT_OF_LINE static void heap_put_remote(Heap *heap, void *block) {
    for (;;) {
        void *head = REF__ATOMIC_LOAD(&heap->remote, RELAXED);
        *(void **)block = head;
        if (head == heap ? orphan_put(heap, block)
                         : REF__ATOMIC_REPLACE(&heap->remote, &head, block, RELEASE)) {
            return;
        }
    }
}

/* For when the cache has no block of this size. */
INTERNAL void *slab_allocate(size_t size) {
    Heap *heap = thread_heap();
    if (!heap && !(thread_attach() && (heap = thread_heap()))) {
        return NULL;
    }
    size_t index = size_class(size);
    bool has_block = heap->cache.blocks[index] != NULL; /* if the heap has just been found again */
    return has_block || heap_refill(heap, index) ? ref__cache_take(size) : NULL;
}

INTERNAL inline bool slab_is_this_threads(const Slab *slab) {
    return &slab->heap->cache == ref__thread.cache;
}

INTERNAL inline void slab_free(void *block) {
    Slab *slab = slab_of(block);
    if (REF__LIKELY(slab_is_this_threads(slab))) {
        slab_put(slab, block);
    } else {
        heap_put_remote(slab->heap, block);
    }
}
