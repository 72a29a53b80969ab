/*
 * Aligned slabs for all threads, cut from large blocks.
 *
 * Asking malloc to align each slab would waste a page of every one. A chunk pays for alignment
 * once, with memory that is never touched.
 */

#define SLAB_SIZE ((size_t)64 * 1024)
#define CHUNK_SLABS 16
#define CHUNK_SIZE (sizeof(Chunk) + ((CHUNK_SLABS + 1) * SLAB_SIZE))
#define ALL_SLABS ((1U << CHUNK_SLABS) - 1)

/* Enough for a busy frame to find its memory again in the next one, without a page fault. */
#define MIN_SPARE_CHUNKS 4

typedef struct Chunk {
    Link link;
    unsigned vacant; /* a bit for each slab */
} Chunk;

/* Under LOCK_CHUNKS. */
static struct {
    Link *partial; /* a full chunk is in neither list */
    Link *spare;
    size_t spare_count;
    size_t used_count;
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

static bool chunk_open(void) {
    Chunk *chunk = chunks.spare ? chunk_take_spare() : allocator_allocate(CHUNK_SIZE);
    if (!chunk) {
        return false;
    }
    chunk->vacant = ALL_SLABS;
    link_push(&chunks.partial, &chunk->link);
    chunks.used_count++;
    return true;
}

/* Keeps as many spares as there are chunks in use, so a big graph can be cloned over and over. */
static void chunk_close(Chunk *chunk) {
    link_remove(&chunk->link);
    link_push(&chunks.spare, &chunk->link);
    chunks.spare_count++;
    size_t allowed = --chunks.used_count;
    if (allowed > 0 && allowed < MIN_SPARE_CHUNKS) {
        allowed = MIN_SPARE_CHUNKS;
    }
    while (chunks.spare_count > allowed) {
        allocator_free(chunk_take_spare(), CHUNK_SIZE);
    }
}

static void *chunk_take_slab(Chunk **home) {
    void *slab = NULL;
    port_lock(LOCK_CHUNKS);
    if (chunks.partial || chunk_open()) {
        Chunk *chunk = *home = (Chunk *)chunks.partial;
        unsigned index = (unsigned)__builtin_ctz(chunk->vacant);
        chunk->vacant &= ~(1U << index);
        if (!chunk->vacant) {
            link_remove(&chunk->link);
        }
        slab = chunk_slabs(chunk) + (index * SLAB_SIZE);
    }
    port_unlock(LOCK_CHUNKS);
    return slab;
}

static void chunk_return_slab(Chunk *chunk, const void *slab) {
    port_lock(LOCK_CHUNKS);
    if (!chunk->vacant) {
        link_push(&chunks.partial, &chunk->link);
    }
    chunk->vacant |= 1U << ((size_t)((const char *)slab - chunk_slabs(chunk)) / SLAB_SIZE);
    if (chunk->vacant == ALL_SLABS) {
        chunk_close(chunk);
    }
    port_unlock(LOCK_CHUNKS);
}
