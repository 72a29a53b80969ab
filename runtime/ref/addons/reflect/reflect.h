/*
 * What the files of the reflection add-on share.
 *
 * A *box* is a standard value, such as a RefInteger or a RefArray, that carries a field's contents
 * to or from the caller. A *trail* says where a call has got to, for its message if it stops there.
 */
#ifndef REF__REFLECT_PRIVATE_H
#define REF__REFLECT_PRIVATE_H

#include "../../../ref_reflect.h"
#include "../../inspect/inspect.h"

#include <inttypes.h>

/* The caller's path, or a part of the box that is going there. Trails live on the C stack. */
typedef struct ReflectTrail {
    const struct ReflectTrail *parent; /* NULL for the caller's path */
    const char *name;                  /* that path, a member's name or a key; NULL for an index */
    size_t index;
    bool is_key;
} ReflectTrail;

#endif
