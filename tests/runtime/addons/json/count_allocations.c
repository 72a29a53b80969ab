/* count_allocations CLASS FLAGS TEXT: how many blocks reading the text and writing it takes. */
#define _GNU_SOURCE /* RTLD_DEFAULT */

#include "ref_json.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static void *count(void *total, void *block, size_t old_size, size_t new_size) {
    *(long *)total += !old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

int main(int argc, char **argv) {
    long total = 0;
    if (argc != 4 || !ref_use_allocator(count, &total)) {
        return 2;
    }
    char symbol[256];
    snprintf(symbol, sizeof symbol, "ref__class_%s", argv[1]);
    unsigned flags = (unsigned)strtoul(argv[2], NULL, 10);
    Ref *object = ref_json_read(dlsym(RTLD_DEFAULT, symbol), argv[3], strlen(argv[3]), flags, NULL);
    bool is_written = ref_json_write(object, flags, NULL);
    printf("%ld\n", total);
    ref_shutdown();
    return !is_written;
}
