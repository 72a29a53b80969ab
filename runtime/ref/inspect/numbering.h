/* Numbers objects from 0, in the order in which they are met. Include inspect.h. */
#ifndef REF__INSPECT_NUMBERING_H
#define REF__INSPECT_NUMBERING_H

#include "../containers.h"

#include "buffer.h"

/* It starts as `{0}`, and retains nothing. */
typedef struct Ref__Numbering {
    Ref__Buffer objects; /* Ref *, by number */
    Ref__Table *numbers; /* by address */
} Ref__Numbering;

#define REF__NO_NUMBER SIZE_MAX

static inline size_t ref__numbering_count(const Ref__Numbering *numbering) {
    return REF__BUFFER_COUNT(numbering->objects, Ref *);
}

static inline Ref *ref__numbering_at(const Ref__Numbering *numbering, size_t number) {
    return ((Ref **)numbering->objects.data)[number];
}

/* Returns the object's number, or REF__NO_NUMBER. */
size_t ref__numbering_find(const Ref__Numbering *numbering, const Ref *object);

/* Returns the object's number, which is the next if it had none; REF__NO_NUMBER without memory. */
size_t ref__numbering_add(Ref__Numbering *numbering, const Ref *object);

/*
 * Adds the root and all that it reaches through strong fields, breadth first. It passes over
 * objects that already have a number, and over fields with any of the `skipped` flags.
 */
bool ref__numbering_reach(Ref__Numbering *numbering, const Ref *root, uint32_t skipped);

void ref__numbering_free(Ref__Numbering *numbering);

#endif
