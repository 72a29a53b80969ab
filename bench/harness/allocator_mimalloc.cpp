// Linked into the program that uses mimalloc, whose header replaces operator new and delete.
#include "contender.h"

#include <mimalloc-new-delete.h>

void trim_allocator() {
    mi_collect(true);
}
