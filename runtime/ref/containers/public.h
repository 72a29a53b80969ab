/* Loops over a field's items. Include ref.h. */
#ifndef REF__CONTAINERS_PUBLIC_H
#define REF__CONTAINERS_PUBLIC_H

#include "../core/public.h"

/**
 * `REF_EACH(child, node_children, root) { ... }` loops over a list, an array or a set. It evaluates
 * `owner` once and retains nothing. A null owner has no items. The body may add and remove items.
 */
#define REF_EACH(item, field, owner)                                                               \
    REF__EACH(item, field##_count, ref__next_in_##field, owner, ref__each_##item, ref__owner_##item)

#ifndef REF__WITHOUT_CONTAINERS
/* Ends a list's block, and tells loops what has happened to the list: see containers/loop.c. */
typedef struct Ref__Stamp {
    uint32_t birth;    /* differs from that of the block which the list had before it was cleared */
    uint32_t checksum; /* of its insertions and removals */
} Ref__Stamp;
#endif

/* Where a loop has got to. It starts as zeros, and nothing ever points to it for long. */
typedef struct Ref__Loop {
    size_t next; /* an index, or a table's cursor */
    bool is_over;
#ifndef REF__WITHOUT_CONTAINERS
    /* What a list was like when the current turn began. */
    uint32_t count;
    uint32_t thread_edits;
    Ref__Stamp stamp;
    uint64_t current_mark, next_mark;
#endif
} Ref__Loop;

/* `next` takes an owner of any type, so the call to `count` is there to check it. */
#define REF__EACH(item, count, next, owner, loop, held)                                            \
    REF__WITH_OWNER(owner, loop, held)                                                             \
    for (REF__VARIABLE(item, ((void)count(held), next(held, &loop))); !loop.is_over;               \
         item = ((void)count(held), next(held, &loop)))

#define REF__WITH_OWNER(owner, loop, held)                                                         \
    for (Ref__Loop loop = REF__ZERO(Ref__Loop); !loop.is_over; loop.is_over = true)                \
        for (REF__VARIABLE(held, owner); !loop.is_over && (held); loop.is_over = true)

/* Returns the index for a loop's next turn, or one that is out of range at the end. */
static inline size_t ref__loop_step(Ref__Loop *loop, size_t count) {
    loop->is_over = loop->next >= count;
    return loop->next++;
}

#ifndef REF__WITHOUT_CONTAINERS
/** `REF_EACH_ENTRY(name, score, node_scores, node) { ... }` is the same for a map. */
#define REF_EACH_ENTRY(key, value, field, owner)                                                   \
    REF__EACH_ENTRY(key, value, field##_next, field##_get, ref__key_of_##field, owner,             \
                    ref__each_##key, ref__owner_##key)

#define REF__EACH_ENTRY(key, value, step, get, Key, owner, loop, held)                             \
    REF__WITH_OWNER(owner, loop, held)                                                             \
    for (Key key; !loop.is_over; loop.is_over = true)                                              \
        for (__typeof__(get(held, key)) value; step(held, &loop.next, &key, &value);)
#endif

#endif
