/* For libFuzzer: any text is a path. try_path() says what must hold. */
#include "shorthand.h"

#include <stdlib.h>
#include <string.h>

static bool is_nonsense(const char *message) {
    return strstr(message, " of the path") || strstr(message, " has no field ");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *path = calloc(size + 1, 1);
    memcpy(path, data, size);
    /* Most texts are no path at all, and are spared the slow part. */
    static Thing *root;
    root = root ? root : ref_retain(full_thing());
    if (ref_get(root, path) || !is_nonsense(ref_reflect_message())) {
        try_path(path);
    }
    ref_pool_clear(ref_pool_current());
    free(path);
    return 0;
}
