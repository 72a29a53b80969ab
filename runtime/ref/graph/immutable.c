/* The check that an immutable object is changed only while it is being built. */
#include "graph.h"

#ifdef REF_NO_DEBUG

void ref__check_unheld(const Ref *object, const char *operation) {
    (void)object;
    (void)operation;
}

#else

#include "../debug/debug.h"

/* A copy, or an object that was read, is in its holder's field by the time that its hooks run. */
static bool is_in_its_hooks(const Ref *object) {
    const RefClass *cls = object->ref__class;
    return cls->flags & REF__HOOKED && *object_levels_set_up((Ref *)object) <= cls->depth;
}

OUT_OF_LINE void ref__check_unheld(const Ref *object, const char *operation) {
    check_not_destroyed(object, operation);
    if (record_of(object)->held && !is_in_its_hooks(object)) {
        stop_program(object, operation,
                     MISTAKE("it is immutable, and a field holds it",
                             "change a ref_copy of it, and store that in its place"),
                     REF__CALLER());
    }
}

#endif
