/*
 * The graph layer: clone, equality, hash, sharing, freeing cycles, and watchers.
 *
 * An object's *children* are the objects that its fields hold strongly. The *graph* of an object,
 * which is called its *root*, is that object and all that it reaches through children. A graph may
 * have cycles and be of any depth, so a walk recurses only to a fixed depth, and *defers* the rest
 * to a list. This layer knows no user's type: it reads the tables of their classes.
 */
#ifndef REF__GRAPH_GRAPH_H
#define REF__GRAPH_GRAPH_H

#include "../containers/containers.h"

#include "../graph.h"

/* As far as equality goes, only a set that matches objects by identity has an order. */
static inline bool field_is_unordered(const Ref__Field *field) {
    return field->shape == REF__MAP ||
           (field->shape == REF__SET &&
            (field->item->kind != REF__OBJECT || ref__matches_by_value(field->item)));
}

static inline bool field_has_object_keys(const Ref__Field *field) {
    return field->key && field->key->kind == REF__OBJECT;
}

/* Most fields are one item that is always there and always counts, and need no iterator. */
static inline bool field_is_simple(const Ref__Field *field) {
    return !((field->flags & REF__UNCOMPARED) | field->presence | (uint32_t)field->shape);
}

typedef Ref__Children Children;

INTERNAL Ref *children_next(Children *children, bool weak_too);

/* A field whose copy depends on which other objects get copied, as a link's or a signal's does. */
typedef struct LateCopy {
    void (*finish)(Ref__Clone *clone, const struct LateCopy *copy);
    void *target;
    const void *source;
    Ref__Policy policy;
} LateCopy;

/* Has `finish` called once all that deep fields reach has been copied, unless the clone fails. */
INTERNAL void clone_later(Ref__Clone *clone, LateCopy copy);
/* Returns the source's copy, or NULL if it has none yet. */
INTERNAL Ref *clone_find(Ref__Clone *clone, const Ref *source);

#endif
