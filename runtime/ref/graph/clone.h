/*
 * The state of a clone in progress, which clone.c, copy_fields.c and copy_map.c share.
 *
 * A *source* is an object that is being cloned, and its copy is the *target*. A copy is
 * *remembered* if something may have to find it again by its source.
 */
#ifndef REF__GRAPH_CLONE_H
#define REF__GRAPH_CLONE_H

#include "graph.h"

typedef struct Copy {
    Ref *target;
    const Ref *source;
} Copy;

/* The remembered copies, apart from the root's. */
typedef struct CopyMap {
    Ref__List list;    /* of Copy, oldest first */
    Ref__Table *index; /* from source to target, for the first so many of the list */
    Ref__Table *pages; /* from the number of a page of memory to the sources met in it */
    uintptr_t last_number;
    struct MetInPage *last_page; /* objects that were made together lie together */
} CopyMap;

static inline Copy *copy_map_at(const CopyMap *copies, size_t position) {
    return (Copy *)copies->list.items + position;
}

static inline bool copy_map_add(CopyMap *copies, Copy copy) {
    return ref__list_push(&copies->list, &copy, sizeof copy);
}

INTERNAL bool copy_map_meet(CopyMap *copies, const Ref *source, bool *was_met);
INTERNAL bool copy_map_find(CopyMap *copies, const Ref *source, Ref **target);
INTERNAL void copy_map_free(const CopyMap *copies);

/* A copy that is still being filled. Most weak fields refer to one of the nearest of these. */
typedef struct Ancestor {
    Copy copy;
    const struct Ancestor *next;
} Ancestor;

/* A weak field whose target has no copy yet, but may get one. */
typedef struct WeakCopy {
    RefWeak *slot;
    RefWeak source; /* the source's field, which this does not count as a reference */
    Ref__Policy policy;
} WeakCopy;

struct Ref__Clone {
    RefError error;
    Copy root;
    CopyMap copies;
    const Ancestor *ancestors;
    Ref__List deferred; /* of Copy: those too deep to fill at once, whose fields are still zero */
    Ref__List weak;     /* of WeakCopy */
    Ref__List late;     /* of LateCopy */
    Ref__List hooked;   /* of Copy: those that have hooks */
    Ref__List held;     /* of Ref *: every copy, retained while the hooks run */
    unsigned depth;
    bool is_shallow; /* then `depth` starts at its limit, so that no object takes the fast path */
    bool rejoined;   /* some copy has two holders, so there may be a cycle */
};

_Static_assert(offsetof(Ref__Clone, error) == 0, "the core knows only this of a clone");

INTERNAL void clone_fill(Ref__Clone *clone, Copy copy);
INTERNAL void clone_set_weak(Ref__Clone *clone, RefWeak *slot, Ref *target);

#endif
