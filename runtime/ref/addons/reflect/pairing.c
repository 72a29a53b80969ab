/*
 * The objects that ref_diff() has paired, one from each graph, as disjoint sets.
 *
 * A table leads from an object's *tag* to that of another of its set. A tag is an address and a
 * side, since one object may be in both graphs.
 */
#include "reflect.h"

enum { PAIRING_LEFT, PAIRING_RIGHT, PAIRING_MET_ON_RIGHT };

static uint64_t pairing_tag(const Ref *object, unsigned side) {
    return (uint64_t)(uintptr_t)object | side;
}

/* The tag that stands for the set, which is one on the right unless the object is alone. */
static uint64_t pairing_set_of(const Ref__Table *sets, const Ref *object, unsigned side) {
    uint64_t tag = pairing_tag(object, side);
    uint64_t *previous = NULL;
    for (uint64_t *next; (next = ref__table_find_word(sets, tag)); previous = next) {
        tag = *next;
        if (previous) {
            *previous = tag; /* shortens the way for next time */
        }
    }
    return tag;
}

/* Returns false if memory ran out. */
static bool pairing_put(Ref__Table **table, uint64_t tag, uint64_t other) {
    void *slot = ref__table_place_word(table, &ref__uint64_type, tag, &ref__uint64_type);
    return ref__store_plain(slot, &other, sizeof other);
}

/* Whether two targets have the same place in their graphs, or are one object outside both. */
static bool pairing_matches(const Ref__Table *sets, const Ref *left, const Ref *right) {
    uint64_t set = pairing_set_of(sets, left, PAIRING_LEFT);
    if (set != pairing_tag(left, PAIRING_LEFT)) {
        return set == pairing_set_of(sets, right, PAIRING_RIGHT);
    }
    return left == right && !ref__table_find_word(sets, pairing_tag(right, PAIRING_MET_ON_RIGHT));
}
