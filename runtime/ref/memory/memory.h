/* Blocks of memory: from a thread's slabs if they are small, else from the allocator. */
#ifndef REF__MEMORY_H
#define REF__MEMORY_H

#include "../upward.h"

#include "../addons/addon.h"
#include "../addons/links.h"

/* Whether REF_DEBUG is on. Set once, before the first allocation. */
INTERNAL bool checks_enabled;

/* 0 while the slabs are off. Changes only while nothing is allocated. */
INTERNAL size_t largest_slab_block;

INTERNAL void *fail_null(RefError error);

/* Any block. It is freed with the size that it was given, which is never 0. */
INTERNAL void *memory_allocate(size_t size);
INTERNAL void *memory_grow(void *block, size_t old_size, size_t new_size);
INTERNAL void memory_free(void *block, size_t size);
INTERNAL bool memory_can_hold(size_t count, size_t size);
INTERNAL void memory_fetch_ahead(const void *block);
INTERNAL void memory_trim(void);

/* The allocator, past the slabs. */
typedef void *(*Reallocate)(void *context, void *block, size_t old_size, size_t new_size);
INTERNAL void *allocator_allocate(size_t size);
INTERNAL void allocator_free(void *block, size_t size);
INTERNAL void memory_configure(void);
INTERNAL bool memory_use_allocator(Reallocate reallocate, void *context);

/* For freeing many blocks of one slab at once. */
typedef struct Slab Slab;
INTERNAL Slab *slab_of(void *block);
INTERNAL bool slab_is_this_threads(const Slab *slab);
INTERNAL void slab_put_chain(Slab *slab, void *first, void *last, uint32_t count);

/* A thread's slabs. */
typedef struct Heap Heap;
INTERNAL Heap *heap_adopt(void);
INTERNAL void heap_enter(Heap *heap);
INTERNAL Heap *thread_heap(void);
INTERNAL void heap_collect(Heap *heap);
INTERNAL void heap_tidy(Heap *heap);
INTERNAL void heap_abandon(void);

#endif
