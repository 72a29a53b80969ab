/*
 * A *chunk* is a large block that is cut into aligned slabs, for any thread to take.
 *
 * Asking malloc to align each slab would waste a page of every one. A chunk pays for alignment
 * once, with memory that is never touched.
 */
#include "memory.h"

#define CHUNK_SLABS 16
#define CHUNK_SIZE (sizeof(Chunk) + ((CHUNK_SLABS + 1) * SLAB_SIZE))
#define ALL_SLABS ((1U << CHUNK_SLABS) - 1)

/* Enough for a busy frame to find its memory again in the next one, without a page fault. */
#define MIN_SPARE_CHUNKS 4

/* Vacant slabs keep their pages until they outnumber the used ones by this many. */
#define EXTRA_IDLE_SLABS 128

struct Chunk {
    Link link;
    unsigned vacant; /* a bit for each slab */
    unsigned idle;   /* those of them that have been used, and still have their pages */
};

/* Under LOCK_CHUNKS. */
static struct {
    Link *partial; /* a full chunk is in neither list */
    Link *spare;
    size_t spare_count;
    size_t used_count;
    size_t used_slabs;
    size_t idle_slabs;
} chunks;

static char *chunk_slabs(Chunk *chunk) {
    char *start = (char *)(chunk + 1);
    return start + (-(uintptr_t)start & (SLAB_SIZE - 1));
}

static Chunk *chunk_take_spare(void) {
    Chunk *chunk = (Chunk *)chunks.spare;
    link_remove(&chunk->link);
    chunks.spare_count--;
    return chunk;
}

SELDOM static void chunks_free_spares(size_t allowed) {
    while (chunks.spare_count > allowed) {
        Chunk *chunk = chunk_take_spare();
        chunks.idle_slabs -= (size_t)__builtin_popcount(chunk->idle);
        port_reuse(chunk_slabs(chunk), CHUNK_SLABS * SLAB_SIZE);
        allocator_free(chunk, CHUNK_SIZE);
    }
}

/* Returns the memory of every vacant slab to the system. */
SELDOM static void chunks_purge(void) {
    chunks_free_spares(0);
    for (Link *link = chunks.partial; link; link = link->next) {
        Chunk *chunk = (Chunk *)link;
        while (chunk->idle) {
            unsigned first = (unsigned)__builtin_ctz(chunk->idle);
            unsigned count = (unsigned)__builtin_ctz(~(chunk->idle >> first));
            port_discard(chunk_slabs(chunk) + (first * SLAB_SIZE), count * SLAB_SIZE);
            chunk->idle &= ~0U << (first + count);
        }
    }
    chunks.idle_slabs = 0;
}

INTERNAL void chunks_trim(void) {
    port_lock(LOCK_CHUNKS);
    chunks_purge();
    port_unlock(LOCK_CHUNKS);
}

SELDOM static bool chunk_open(void) {
    bool is_new = !chunks.spare;
    Chunk *chunk = is_new ? allocator_allocate(CHUNK_SIZE) : chunk_take_spare();
    if (!chunk) {
        return false;
    }
    if (is_new) {
        *chunk = (Chunk){.vacant = ALL_SLABS};
    }
    link_push(&chunks.partial, &chunk->link);
    chunks.used_count++;
    return true;
}

/* Keeps as many spares as there are chunks in use, so a big graph can be cloned over and over. */
SELDOM static void chunk_close(Chunk *chunk) {
    link_remove(&chunk->link);
    link_push(&chunks.spare, &chunk->link);
    chunks.spare_count++;
    size_t allowed = --chunks.used_count;
    if (allowed > 0 && allowed < MIN_SPARE_CHUNKS) {
        allowed = MIN_SPARE_CHUNKS;
    }
    chunks_free_spares(allowed);
}

SELDOM INTERNAL void *chunk_take_slab(Chunk **home) {
    void *slab = NULL;
    port_lock(LOCK_CHUNKS);
    if (chunks.partial || chunk_open()) {
        Chunk *chunk = *home = (Chunk *)chunks.partial;
        unsigned index = (unsigned)__builtin_ctz(chunk->idle ? chunk->idle : chunk->vacant);
        slab = chunk_slabs(chunk) + (index * SLAB_SIZE);
        chunks.used_slabs++;
        if (chunk->idle) {
            chunks.idle_slabs--;
        } else {
            port_reuse(slab, SLAB_SIZE);
        }
        chunk->idle &= ~(1U << index);
        chunk->vacant &= ~(1U << index);
        if (!chunk->vacant) {
            link_remove(&chunk->link);
        }
    }
    port_unlock(LOCK_CHUNKS);
    return slab;
}

SELDOM INTERNAL void chunk_return_slab(Chunk *chunk, const void *slab) {
    port_lock(LOCK_CHUNKS);
    if (!chunk->vacant) {
        link_push(&chunks.partial, &chunk->link);
    }
    unsigned bit = 1U << ((size_t)((const char *)slab - chunk_slabs(chunk)) / SLAB_SIZE);
    chunk->vacant |= bit;
    chunk->idle |= bit;
    chunks.used_slabs--;
    chunks.idle_slabs++;
    if (chunk->vacant == ALL_SLABS) {
        chunk_close(chunk);
    }
    if (chunks.idle_slabs > chunks.used_slabs + (chunks.used_slabs / 4) + EXTRA_IDLE_SLABS) {
        chunks_purge();
    }
    port_unlock(LOCK_CHUNKS);
}
