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

/* Whether the box would fit a field of objects. Nothing is stored. */
static bool create_try(const ReflectTrail *trail, const Ref__Field *field, const Ref *box) {
    Ref__Staged staged = {.field = field};
    Ref__Value value;
    bool fits = ref__is_container(field) ? assign_stage_all(trail, &staged, box, NULL)
                                         : unbox_simple(trail, field, box, &value);
    ref__staged_discard(&staged);
    return fits;
}

/*
 * A field with an inverse takes objects from their holders, which a later failure could not undo.
 * So the first pass only tries such fields, and the last, after the hooks, stores them alone.
 */
static bool create_store(const ReflectTrail *trail, Ref *object, const RefDictionary *fields,
                         bool is_last) {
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
        bool is_due = is_last == ((field->flags & REF__HAS_LINK_BACK) != 0);
        if (is_due ? !assign_box(&here, &place, REF__EDIT_SET, box)
                   : !is_last && !create_try(&here, field, box)) {
            return false;
        }
    }
    return true;
}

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
    return true;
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
    return box_hand_over(&trail, object) && create_store(&trail, object, fields, true) ? object
                                                                                       : NULL;
}
