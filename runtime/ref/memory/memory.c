/* Sends each block to the slabs or to the allocator. Its size alone says which. */
#include "memory.h"

/* Slabs would hide blocks from whoever wants to see each one. */
SELDOM INTERNAL void memory_configure(void) {
    bool must_be_seen = !allocator_is_malloc() || checks_enabled || memory_is_watched;
    largest_slab_block = must_be_seen || !HAS_ROOM_FOR_SLABS ? 0 : REF__LARGEST_CACHED;
}

/* Frees what this thread, and the process as a whole, keeps for later. */
INTERNAL void memory_trim(void) {
#ifndef REF__WITHOUT_VALUES
    ref__kept_free(ref__kept_exchange(NULL));
#endif
    heap_trim();
    chunks_trim();
    if (allocator_is_malloc()) {
        port_trim_malloc();
    }
}

OUT_OF_LINE static void *memory_allocate_slow(size_t size) {
    runtime_start();
    return comes_from_a_slab(size) ? slab_allocate(size) : allocator_allocate(size);
}

INTERNAL inline void *memory_allocate(size_t size) {
    void *block = ref__cache_take(size);
    return REF__LIKELY(block) ? block : memory_allocate_slow(size);
}

INTERNAL inline void memory_free(void *block, size_t size) {
    if (REF__LIKELY(comes_from_a_slab(size))) {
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

OUT_OF_LINE void *ref__allocate(size_t size) {
    return memory_allocate(size);
}

OUT_OF_LINE void ref__free(void *block, size_t size) {
    memory_free(block, size);
}

OUT_OF_LINE void *ref__grow(void *block, size_t old_size, size_t new_size) {
    if (block && !comes_from_a_slab(old_size)) {
        return allocator_resize(block, old_size, new_size);
    }
    void *grown = memory_allocate(new_size);
    if (grown && block) {
        memcpy(grown, block, old_size);
        ref__free(block, old_size);
    }
    return grown;
}

/* Whether `count` items make a block that can be addressed, with room to spare for a header. */
INTERNAL inline bool memory_can_hold(size_t count, size_t size) {
    size_t total;
    return (!__builtin_mul_overflow(count, size, &total) && total < SIZE_MAX / 2) ||
           ref__fail(REF_ERROR_MEMORY);
}
