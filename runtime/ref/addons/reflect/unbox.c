/* From boxes to values that fit their fields. The values borrow from the boxes. */
#include "reflect.h"

static bool box_is(const Ref *box, const RefClass *cls) {
    return box && box->ref__class == cls;
}

static bool unbox_expect(const ReflectTrail *trail, const Ref *box, const RefClass *cls) {
    return box_is(box, cls) || trail_refuse(trail, "expected a %s, not %s", cls->name,
                                            box ? box->ref__class->name : "null");
}

/* RefNull means nothing, unless it is an object that the field can hold. */
static Ref__Value unbox_unfitted(const Ref__Field *field, const Ref__Type *type, const Ref *box) {
    bool holds_objects = ref__is_reference(type);
    if (!box ||
        (box_is(box, ref_null_class()) && !(holds_objects && ref__object_fits(field, box)))) {
        return ref__value_nothing();
    }
    const Ref__Field *content = holds_objects ? NULL : box_content_field(box->ref__class);
    return content ? ref__value_load(ref__field_address(content, box), content->item)
                   : ref__value_object(box);
}

static bool unbox_fit(const ReflectTrail *trail, const Ref__Field *field, Ref__Value *value) {
    Ref__Misfit misfit = ref__value_fit(value, field);
    return !misfit || trail_misfit(trail, misfit, value, field, field->item);
}

static bool unbox_fit_key(const ReflectTrail *trail, const Ref__Field *field, Ref__Value *key) {
    Ref__Misfit misfit = ref__value_fit_key(key, field);
    return !misfit || trail_misfit(trail, misfit, key, field, ref__key_type(field));
}

/* For anything but a struct. Flags may be an array of names and numbers. */
static bool unbox_simple(const ReflectTrail *trail, const Ref__Field *field, const Ref *box,
                         Ref__Value *value) {
    if (field->item->kind != REF__FLAGS || !box_is(box, ref_array_class())) {
        *value = unbox_unfitted(field, field->item, box);
        return unbox_fit(trail, field, value);
    }
    const RefArray *array = (const RefArray *)box;
    *value = ref__value_unsigned(0);
    for (size_t i = 0; i < ref_array_count(array); i++) {
        Ref__Value flag = unbox_unfitted(field, field->item, ref_array_at(array, i));
        Ref__Misfit misfit = ref__value_fit_type(&flag, field->item);
        if (misfit) {
            ReflectTrail here = {.parent = trail, .index = i};
            return trail_misfit(&here, misfit, &flag, field, field->item);
        }
        value->integer |= flag.integer;
    }
    return unbox_fit(trail, field, value);
}

static bool unbox_struct(const ReflectTrail *trail, const Ref__Type *type, const Ref *box,
                         void *data);

/* Writes one item in the form that a method takes, which for a plain one is also its stored form.
 */
static bool unbox_argument(const ReflectTrail *trail, const Ref__Field *field, const Ref *box,
                           void *argument) {
    Ref__Value value;
    if (field->item->kind == REF__STRUCT) {
        return unbox_struct(trail, field->item, box, argument);
    }
    if (!unbox_simple(trail, field, box, &value)) {
        return false;
    }
    ref__value_to_argument(&value, argument);
    return true;
}

/* Fills the `length` items of an array. */
static bool unbox_array(const ReflectTrail *trail, const Ref__Field *field, const Ref *box,
                        char *items) {
    const RefArray *array = (const RefArray *)box;
    if (!unbox_expect(trail, box, ref_array_class())) {
        return false;
    }
    if (ref_array_count(array) != field->length) {
        return trail_refuse(trail, "expected %" PRIu32 " items, not %" PRIu32, field->length,
                            (uint32_t)ref_array_count(array));
    }
    for (size_t i = 0; i < field->length; i++) {
        ReflectTrail here = {.parent = trail, .index = i};
        if (!unbox_argument(&here, field, ref_array_at(array, i),
                            items + (i * field->item->size))) {
            return false;
        }
    }
    return true;
}

/* A member that is left out takes its default, and must have one. */
static bool unbox_struct(const ReflectTrail *trail, const Ref__Type *type, const Ref *box,
                         void *data) {
    if (!unbox_expect(trail, box, ref_dictionary_class())) {
        return false;
    }
    ref__store_defaults(data, type);
    const RefDictionary *members = (const RefDictionary *)box;
    ReflectTrail here = {.parent = trail};
    Ref *item = NULL;
    for (size_t cursor = 0; ref_dictionary_next(members, &cursor, &here.name, &item);) {
        const Ref__Field *member =
            ref__field_among(type->fields, type->count, here.name, strlen(here.name));
        if (!member) {
            return trail_refuse(&here, "%s has no such member", type->name);
        }
        void *slot = ref__field_address(member, data);
        if (!(member->shape == REF__ARRAY ? unbox_array(&here, member, item, slot)
                                          : unbox_argument(&here, member, item, slot))) {
            return false;
        }
    }
    for (size_t i = 0; i < type->count; i++) {
        here.name = type->fields[i].name;
        if (type->fields[i].flags & REF__REQUIRED && !ref_dictionary_has(members, here.name)) {
            return trail_refuse(&here, "a value is required");
        }
    }
    return true;
}

/* One item of the field. A struct is built in `room`. */
static bool unbox_item(const ReflectTrail *trail, const Ref__Field *field, const Ref *box,
                       Ref__Buffer *room, Ref__Value *value) {
    const Ref__Type *type = field->item;
    if (type->kind != REF__STRUCT || !box_is(box, ref_dictionary_class())) {
        return unbox_simple(trail, field, box, value);
    }
    if (!ref__buffer_reserve(room, type->size)) {
        return trail_explain(trail);
    }
    *value = ref__value_struct(room->data, type);
    return unbox_struct(trail, type, box, room->data);
}
