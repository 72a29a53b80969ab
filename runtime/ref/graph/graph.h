/* Operations on any object and on all that it reaches, driven by the class tables. */
#ifndef REF__GRAPH_H
#define REF__GRAPH_H

#include "../events/events.h"

/* A place among the objects that one object refers to. It starts as `{object}`. */
typedef struct Children {
    const Ref *object;
    size_t field;
    Ref__Items items;
} Children;

INTERNAL Ref *children_next(Children *children, bool weak_too);
INTERNAL void print_plain(FILE *out, const void *slot, const Ref__Type *type);

#endif
