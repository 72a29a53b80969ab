/* Loops over a field's items. Include ref.h. */
#ifndef REF__CONTAINERS_PUBLIC_H
#define REF__CONTAINERS_PUBLIC_H

#include "../core/public.h"

REF__BEGIN_DECLARATIONS

/**
 * `REF_EACH(child, node_children, root) { ... }` loops over a list or an array by index. It
 * evaluates `owner` once, retains nothing, and reads the count each turn. A null one has no items.
 */
#define REF_EACH(item, field, owner)                                                               \
    REF__EACH(item, field##_count, field##_at, owner, ref__each_##item, ref__owner_##item)

typedef struct Ref__Loop {
    size_t index;
    bool going; /* false while the body runs, and so after a `break` */
} Ref__Loop;

#define REF__EACH(item, count, at, owner, loop, held)                                              \
    for (Ref__Loop loop = {0, true}; loop.going; loop.going = false)                               \
        for (REF__VARIABLE(held, owner); loop.going && (held); loop.going = false)                 \
            for (; loop.going && loop.index < count(held); loop.index++)                           \
                for (REF__VARIABLE(item, (loop.going = false, at(held, loop.index))); !loop.going; \
                     loop.going = true)

REF__END_DECLARATIONS

#endif
