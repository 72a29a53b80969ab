/* For libFuzzer: any text is a path. try_path() says what must hold. */
#include "shorthand.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *path = calloc(size + 1, 1);
    try_path(memcpy(path, data, size));
    free(path);
    return 0;
}
