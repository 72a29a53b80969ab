/* Operations on any object and on all that it reaches, driven by the class tables. */
#ifndef REF__GRAPH_GRAPH_H
#define REF__GRAPH_GRAPH_H

#include "../containers/containers.h"

#include "../graph.h"

typedef Ref__Children Children;

INTERNAL Ref *children_next(Children *children, bool weak_too);

/* For the events layer, whose signals keep a connection only if its target was copied too. */
typedef struct LateCopy {
    void (*finish)(Ref__Clone *clone, const struct LateCopy *copy);
    void *target;
    const void *source;
    Ref__Policy policy;
} LateCopy;

/* Has `finish` called once all that deep fields reach has been copied, unless the clone fails. */
INTERNAL void clone_later(Ref__Clone *clone, LateCopy copy);
INTERNAL Ref *clone_find(Ref__Clone *clone, const Ref *source);

#endif
