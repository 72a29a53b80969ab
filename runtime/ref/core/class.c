/* Classes and casts. */
#include "core.h"

const char *ref_class_name(const RefClass *cls) {
    return cls ? cls->name : NULL;
}

const RefClass *ref_class_parent(const RefClass *cls) {
    return cls ? cls->parent : NULL;
}

static inline bool class_is_a(const RefClass *cls, const RefClass *base) {
    if (ref__level_at(cls, base->depth) == base) {
        return true;
    }
    const Ref__Conformance *each = base->flags & REF__INTERFACE ? cls->interfaces : NULL;
    while (each && each->cls && each->cls != base) {
        each++;
    }
    return each && each->cls;
}

bool ref__class_is_a(const RefClass *cls, const RefClass *base) {
    return class_is_a(cls, base);
}

void *ref__downcast(const Ref *object, const RefClass *cls) {
    if (object && cls && class_is_a(object->ref__class, cls)) {
        return (Ref *)object;
    }
    check_not_destroyed(object, "cast");
    return NULL;
}

bool ref__descends(const Ref *object, const RefClass *cls) {
    return ref__downcast(object, cls) != NULL;
}
