/* What add-ons, which are compiled apart from ref.c, call in this layer. Private to refgen. */
#ifndef REF__MEMORY_EXPORTED_H
#define REF__MEMORY_EXPORTED_H

#include "../port/compiler.h"

/* A size is never 0, and a block is freed with the size that it was given. */
void *ref__allocate(size_t size);
void ref__free(void *block, size_t size);

/* The block is NULL if `old_size` is 0. On failure it stays as it was. */
void *ref__grow(void *block, size_t old_size, size_t new_size);

#ifndef REF__WITHOUT_VALUES
/*
 * The header of each block in a chain that the JSON add-on leaves with a thread between calls. The
 * runtime frees the chain when the thread ends or trims, even if the add-on has been unloaded.
 */
typedef struct Ref__Kept {
    struct Ref__Kept *next;
    size_t size;
} Ref__Kept;

/* Returns the thread's chain, and keeps the given one. Returns that one if it cannot be kept. */
Ref__Kept *ref__kept_exchange(Ref__Kept *chain);
void ref__kept_free(Ref__Kept *chain);
#endif

#endif
