/*
 * For libFuzzer: each line of the input is given its checksum, and is loaded or applied.
 *
 * A line that fails must change nothing, and one that succeeds must reach a second follower through
 * a stream. Memory must stay in step with the text, and all of it must come back.
 */
#include "picture.h"
#include "ref_history.h"
#include "sealing.h"

static size_t bytes_in_use;
static size_t most_bytes;

static void *reallocate(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    bytes_in_use += new_size - (block ? old_size : 0);
    CHECK(bytes_in_use <= most_bytes);
    if (!new_size) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static void pass_on(const char *line, size_t size, void *context) {
    RefHistory **second = context;
    CHECK(*second ? ref_history_apply(*second, line, size, NULL)
                  : (*second = ref_history_load(NULL, line, size, NULL)) != NULL);
}

static void apply(RefHistory *first, RefHistory *const *second, const char *line, size_t size) {
    RefJsonError error;
    Picture before = picture_of(ref_history_root(first));
    bool is_applied = ref_history_apply(first, line, size, &error);
    Picture after = picture_of(ref_history_root(first));
    Picture copy = picture_of(ref_history_root(*second));
    CHECK(is_applied || (pictures_match(&before, &after) && *error.message));
    CHECK(after.shape == copy.shape);
    picture_free(&before);
    picture_free(&after);
    picture_free(&copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    most_bytes = 100000 + (size * 400);
    CHECK(ref_use_allocator(reallocate, NULL));
    RefHistory *first = NULL;
    RefHistory *second = NULL;
    for (size_t done = 0, length; done < size; done += length + 1) {
        const uint8_t *end = memchr(data + done, '\n', size - done);
        length = end ? (size_t)(end - data) - done : size - done;
        char *line = memcpy(malloc(length + SEAL_SIZE + 1), data + done, length);
        size_t sealed = seal(line, length);
        if (first) {
            apply(first, &second, line, sealed);
        } else if ((first = ref_history_load(NULL, line, sealed, &(RefJsonError){{0}}))) {
            CHECK(ref_history_stream(first, pass_on, (void *)&second));
        }
        free(line);
    }
    ref_shutdown();
    CHECK(!bytes_in_use);
    return 0;
}
