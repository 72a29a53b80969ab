/* Linked into every program that uses the system's malloc. */
#include "contender.h"

#include <malloc.h>

void trim_allocator(void) {
    malloc_trim(0);
}
