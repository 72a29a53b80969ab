/* What add-ons, which are compiled apart from ref.c, call in the core. Private to refgen. */
#ifndef REF__CORE_EXPORTED_H
#define REF__CORE_EXPORTED_H

#include "../memory/exported.h"
#include "generated.h"

/* Runs each level's load hook, or else its init hook, base first, until one refuses. */
bool ref__object_load(Ref *object);

/*
 * REF_DEBUG counts the references that fields hold, and containers.h's functions do that
 * themselves.
 *  - Whoever puts an owned reference straight into a field calls ref__field_holds(). Leaving it
 *    out only weakens the check.
 *  - A reference leaves a field only through ref__object_drop(), ref__item_drop(), or the functions
 *    of lists and tables. To move one out, retain it and then drop the slot.
 */
void ref__field_holds_checked(Ref *object);

static inline Ref *ref__field_holds(Ref *object) {
    if (object && !REF__LIKELY(!(ref__load_count(object) & REF__CHECKED))) {
        ref__field_holds_checked(object);
    }
    return object;
}

/* `data` may point into the text itself. Takes amortised constant time for each byte. */
bool ref__text_append(Ref__Text *text, const char *data, size_t length);

#endif
