/* The C types behind the externs of random schemas. */
#ifndef RANDOM_EXTERNS_H
#define RANDOM_EXTERNS_H

#include <stdlib.h>

typedef struct Extent {
    long double width;
    char unit;
} Extent;

typedef void (*RawHandler)(int);

struct handle {
    int number;
};

static inline struct handle *handle_copy(struct handle *original) {
    struct handle *duplicate = (struct handle *)malloc(sizeof *duplicate);
    if (duplicate) {
        *duplicate = *original;
    }
    return duplicate;
}

static inline void handle_free(struct handle *unwanted) {
    free(unwanted);
}

#endif
