/* The functions behind gallery.yaml's externs. */
#ifndef CAPTIONS_H
#define CAPTIONS_H

#include <stdlib.h>
#include <string.h>

static inline char *caption_copy(const char *caption) {
    size_t size = strlen(caption) + 1;
    char *duplicate = (char *)malloc(size);
    return duplicate ? (char *)memcpy(duplicate, caption, size) : NULL;
}

static inline void caption_free(char *caption) {
    free(caption);
}

#endif
