/* What add-ons, which are compiled apart from ref.c, call in this layer. Private to refgen. */
#ifndef REF__MEMORY_EXPORTED_H
#define REF__MEMORY_EXPORTED_H

#include "../port/compiler.h"

/* A size is never 0, and a block is freed with the size that it was given. */
void *ref__allocate(size_t size);
void ref__free(void *block, size_t size);

/* The block is NULL if `old_size` is 0. On failure it stays as it was. */
void *ref__grow(void *block, size_t old_size, size_t new_size);

#endif
