/* The allocator underneath everything: the user's, or malloc. */
#include "memory.h"

static struct {
    Reallocate reallocate;
    void *context;
    size_t blocks; /* outstanding; atomic */
} allocator;

OUT_OF_LINE INTERNAL void *allocator_resize(void *block, size_t old_size, size_t new_size) {
    void *resized = allocator.reallocate
                        ? allocator.reallocate(allocator.context, block, old_size, new_size)
                        : realloc(block, new_size);
    return resized ? resized : fail_null(REF_ERROR_MEMORY);
}

OUT_OF_LINE INTERNAL void *allocator_allocate(size_t size) {
    void *block = allocator_resize(NULL, 0, size);
    if (block) {
        REF__ATOMIC_ADD(&allocator.blocks, 1, RELAXED);
    }
    return block;
}

OUT_OF_LINE INTERNAL void allocator_free(void *block, size_t size) {
    if (allocator.reallocate) {
        allocator.reallocate(allocator.context, block, size, 0);
    } else {
        free(block);
    }
    REF__ATOMIC_SUB(&allocator.blocks, 1, RELAXED);
}

/* Fails while any block of the present allocator is still in use. */
INTERNAL bool allocator_replace(Reallocate reallocate, void *context) {
    if (REF__ATOMIC_LOAD(&allocator.blocks, RELAXED)) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    allocator.reallocate = reallocate;
    allocator.context = context;
    return true;
}

INTERNAL bool allocator_is_malloc(void) {
    return !allocator.reallocate;
}
