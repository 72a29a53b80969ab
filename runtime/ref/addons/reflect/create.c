/* ref_create(). */
#include "reflect.h"

static bool create_is_allowed(const ReflectTrail *trail, const RefClass *cls, size_t count) {
    if (cls->flags & (REF__ABSTRACT | REF__INTERFACE | REF__CALLBACK)) {
        return trail_refuse(trail, "%s cannot be created by name",
                            cls->flags & REF__CALLBACK    ? "a callback"
                            : cls->flags & REF__INTERFACE ? "an interface"
                                                          : "an abstract type");
    }
    return !(cls->flags & REF__UNION) || count == 1 ||
           trail_refuse(trail, "expected one case, not %" PRIu32, (uint32_t)count);
}

/* Stores either the fields that have an inverse, or all the others. */
static bool create_store(const ReflectTrail *trail, Ref *object, const RefDictionary *fields,
                         bool with_inverse) {
    const RefClass *cls = object->ref__class;
    ReflectTrail here = {.parent = trail};
    Ref *box = NULL;
    for (size_t cursor = 0; fields && ref_dictionary_next(fields, &cursor, &here.name, &box);) {
        const Ref__Field *field = ref__field_find(cls, here.name, strlen(here.name));
        if (!field) {
            return trail_refuse(&here, "there is no such %s",
                                cls->flags & REF__UNION ? "case" : "field");
        }
        Ref__Place place = ref__place_of(object, field);
        if (with_inverse == ((field->flags & REF__HAS_LINK_BACK) != 0) &&
            !assign_box(&here, &place, REF__EDIT_SET, box)) {
            return false;
        }
    }
    return true;
}

/* A field with an inverse takes objects from their holders, so it waits until the rest have fitted.
 */
static bool create_fill(const ReflectTrail *trail, Ref *object, const RefDictionary *fields) {
    const RefClass *cls = object->ref__class;
    ReflectTrail here = {.parent = trail};
    if (!create_store(trail, object, fields, false)) {
        return false;
    }
    for (size_t i = 0; i < cls->field_count; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        here.name = field->name;
        if (field->flags & REF__REQUIRED && !(fields && ref_dictionary_has(fields, field->name))) {
            return property_is_reachable(&here, field) &&
                   trail_refuse(&here, "a value is required");
        }
    }
    return create_store(trail, object, fields, true);
}

Ref *ref_create(const RefClass *cls, RefDictionary *fields) {
    if (!reflect_is_given(cls, "class")) {
        return NULL;
    }
    const ReflectTrail trail = {.name = cls->name};
    if (!create_is_allowed(&trail, cls, fields ? ref_dictionary_count(fields) : 0)) {
        return NULL;
    }
    Ref *object = ref__object_new(cls);
    if (!object) {
        return box_hand_over(&trail, NULL);
    }
    bool filled = (ref__object_set_defaults(object) || trail_explain(&trail)) &&
                  create_fill(&trail, object, fields);
    if (!(object = ref__object_finish(object, filled))) {
        if (filled) {
            trail_refuse(&trail, "an init hook refused it");
            ref__fail(REF_ERROR_HOOK);
        }
        return NULL;
    }
    return box_hand_over(&trail, object);
}
