/*
 * weigh CLASS FLAGS FILE...
 *
 * Reads each file's text as a class of weighed.yaml, and prints the most bytes that the runtime
 * held, the bytes that it still holds, and whether the text was accepted.
 */
#include "weighed.h"
#include "ref_json.h"
#include "ref_reflect.h"

#include <stdlib.h>

static size_t held, peak;

static void *reallocate(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    held += new_size - old_size;
    peak = held > peak ? held : peak;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

int main(int argc, char **argv) {
    static char text[8 << 20];
    if (argc < 4 || !ref_use_allocator(reallocate, NULL)) {
        return 2;
    }
    for (char **path = argv + 3; *path; path++) {
        FILE *file = fopen(*path, "rb");
        if (!file) {
            return 2;
        }
        size_t size = fread(text, 1, sizeof text, file);
        fclose(file);
        peak = held;
        unsigned flags = (unsigned)strtoul(argv[2], NULL, 10);
        Ref *object = ref_json_read(ref_class_find(argv[1]), text, size, flags, NULL);
        printf("%zu %zu %d\n", peak, held, object != NULL);
        ref_shutdown();
    }
    return held != 0;
}
