/* Checks and inputs that several workloads need. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

void require_operation(bool offered) {
    if (!offered) {
        exit(EXIT_NOT_OFFERED);
    }
}

void check(bool condition, const char *expectation) {
    if (!condition) {
        fprintf(stderr, "check failed: %s\n", expectation);
        exit(EXIT_FAILURE);
    }
}

void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    check(block != NULL, "there is enough memory");
    return block;
}

size_t *shuffled_indices(size_t count, uint64_t seed) {
    size_t *indices = allocate(count, sizeof *indices);
    for (size_t i = 0; i < count; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
        size_t other = (size_t)(seed >> 32) % (i + 1);
        indices[i] = indices[other];
        indices[other] = i;
    }
    return indices;
}

uint64_t sum_below(size_t count) {
    return (uint64_t)count * (count - 1) / 2;
}
