/* Sends each block to the slabs or to the allocator. Its size alone says which. */

/* Slabs would hide blocks from whoever wants to watch them. */
INTERNAL void memory_configure(void) {
    bool watched =
        allocator.reallocate || checks_enabled || UNDER_ADDRESS_SANITIZER || port_under_memcheck();
    largest_slab_block = watched || !HAS_ROOM_FOR_SLABS ? 0 : REF__LARGEST_CACHED;
}

INTERNAL bool memory_use_allocator(Reallocate reallocate, void *context) {
    if (REF__ATOMIC_LOAD(&allocator.blocks, RELAXED)) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    allocator.reallocate = reallocate;
    allocator.context = context;
    memory_configure();
    return true;
}

/* Gives back what this thread, and the process as a whole, keeps for later. */
INTERNAL void memory_trim(void) {
    Heap *heap = thread_heap();
    if (heap) {
        heap_collect(heap);
        heap_let_go(heap, 0);
    }
    port_lock(LOCK_CHUNKS);
    chunks_purge();
    port_unlock(LOCK_CHUNKS);
    if (!allocator.reallocate) {
        port_trim_malloc();
    }
}

OUT_OF_LINE static void *memory_allocate_slow(size_t size) {
    runtime_start();
    return size <= largest_slab_block ? slab_allocate(size) : allocator_allocate(size);
}

INTERNAL inline void *memory_allocate(size_t size) {
    void *block = ref__cache_take(size);
    return REF__LIKELY(block) ? block : memory_allocate_slow(size);
}

INTERNAL inline void memory_free(void *block, size_t size) {
    if (REF__LIKELY(size <= largest_slab_block)) {
        slab_free(block);
    } else {
        allocator_free(block, size);
    }
}

/*
 * Objects that were made together lie together in their slab, so a walk over a large graph soon
 * needs the memory after the object that it is at. A prefetch cannot fault, whatever the address.
 */
#define FETCH_AHEAD 1024

INTERNAL inline void memory_fetch_ahead(const void *block) {
    __builtin_prefetch((const void *)((uintptr_t)block + FETCH_AHEAD));
}

/* Grows a block, which is NULL if `old_size` is 0. On failure it stays as it was. */
INTERNAL void *memory_grow(void *block, size_t old_size, size_t new_size) {
    if (block && old_size > largest_slab_block) {
        return allocator_resize(block, old_size, new_size);
    }
    void *grown = memory_allocate(new_size);
    if (grown && block) {
        memcpy(grown, block, old_size);
        memory_free(block, old_size);
    }
    return grown;
}

/* Whether `count` items make a block that can be addressed, with room to spare for a header. */
INTERNAL inline bool memory_can_hold(size_t count, size_t size) {
    size_t total;
    return (!__builtin_mul_overflow(count, size, &total) && total < SIZE_MAX / 2) ||
           ref__fail(REF_ERROR_MEMORY);
}

void *ref__allocate(size_t size) {
    return memory_allocate(size);
}

void ref__free(void *block, size_t size) {
    memory_free(block, size);
}

void *ref__grow(void *block, size_t old_size, size_t new_size) {
    return memory_grow(block, old_size, new_size);
}
