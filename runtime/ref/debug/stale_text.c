/*
 * Text that its field no longer holds. Its block is overwritten with words that say so, and held
 * back for a while. So a borrowed pointer shows those words, and storing them stops the program.
 */
#include "debug.h"

#define MOST_STALE_BYTES ((size_t)16 * 1024 * 1024)

static const char stale_words[] = "\xDD<this string's field has changed or gone>";

typedef struct StaleBlock {
    char *block;
    size_t size;
} StaleBlock;

/* A queue, under LOCK_RECORDS. Each block names the next one, where `stale_words` has ended. */
static struct {
    StaleBlock oldest;
    char *newest;
    size_t bytes;
} stale;

#define NEXT_STALE_AT (LEAST_CHECKED_TEXT_BLOCK - sizeof(StaleBlock))
_Static_assert(sizeof stale_words <= NEXT_STALE_AT, "the words would overlap the link");

OUT_OF_LINE INTERNAL void check_text_use(const char *data, size_t length) {
    static const char outlived[] =
        MISTAKE("it was borrowed from a field that has since changed or gone",
                "copy a borrowed string if it must outlive its field");
    if (length == sizeof stale_words - 1 && memcmp(data, stale_words, length) == 0) {
        stop_program(NULL, "use of a string", outlived, REF__CALLER());
    }
}

static void stale_trim(size_t allowed_bytes) {
    while (stale.bytes > allowed_bytes) {
        StaleBlock oldest = stale.oldest;
        memcpy(&stale.oldest, oldest.block + NEXT_STALE_AT, sizeof oldest);
        stale.bytes -= oldest.size;
        allocator_free(oldest.block, oldest.size);
    }
}

OUT_OF_LINE INTERNAL void check_text_free(char *block, size_t size) {
    memset(block, DESTROYED_PATTERN, size);
    if (memory_is_watched || size < LEAST_CHECKED_TEXT_BLOCK) {
        allocator_free(block, size); /* a sanitizer stops at the read itself, which is better */
        return;
    }
    memcpy(block, stale_words, sizeof stale_words);
    StaleBlock newest = {block, size};
    port_lock(LOCK_RECORDS);
    memcpy(stale.bytes ? stale.newest + NEXT_STALE_AT : (char *)&stale.oldest, &newest,
           sizeof newest);
    stale.newest = block;
    stale.bytes += size;
    stale_trim(MOST_STALE_BYTES);
    port_unlock(LOCK_RECORDS);
}

INTERNAL void stale_texts_free(void) {
    port_lock(LOCK_RECORDS);
    stale_trim(0);
    port_unlock(LOCK_RECORDS);
}
