/* ref_get(), ref_set() and ref_remove(). */
#include "reflect.h"

static bool property_is_reachable(const ReflectTrail *trail, const Ref__Field *field) {
    return field->item->kind != REF__EXTERN ||
           trail_misfit(trail, REF__IS_EXTERN, NULL, field, field->item);
}

static Ref *property_get(const ReflectTrail *trail, const Ref__Place *place) {
    const Ref__Field *field = place->inner;
    if (!field) {
        return box_hand_over(trail, ref_retain(place->object));
    }
    if (!place->slot && field->shape != REF__SINGLE) {
        resolve_refuse_missing(trail, place);
        return NULL;
    }
    if (!property_is_reachable(trail, field)) {
        return NULL;
    }
    return box_hand_over(trail, place->is_container
                                    ? box_field(field, (const char *)place->slot - field->offset)
                                    : box_slot(place->slot, field->item));
}

static bool property_can_change(const ReflectTrail *trail, const Ref__Place *place) {
    if (!place->field) {
        return trail_refuse(trail, "the path is empty");
    }
    return !(place->field->flags & REF__READONLY) ||
           trail_refuse(trail, "%s is readonly", place->field->name);
}

/* Whether a place that has nothing yet can be given something: a new key, or the next index. */
static bool property_can_start(const Ref__Place *place) {
    const Ref__Field *field = place->inner;
    return field->shape != REF__ARRAY &&
           (!ref__is_container(field) || place->index == REF__NO_INDEX ||
            (!field->key && place->index == ref__item_count(field, place->object)));
}

static bool property_refuse_array(const ReflectTrail *trail, const Ref__Field *field) {
    return trail_refuse(trail, "%s is an array, which keeps its length", field->name);
}

static bool property_remove(const ReflectTrail *trail, const Ref__Place *place) {
    const Ref__Field *field = place->inner;
    bool is_item = ref__is_container(field) && !place->is_container;
    if (!is_item && !ref__field_is_optional(field)) {
        return trail_refuse(trail, "%s is not an optional or a container's item", field->name);
    }
    if (is_item && !place->slot) {
        return resolve_refuse_missing(trail, place);
    }
    if (field->shape == REF__ARRAY) {
        return property_refuse_array(trail, field);
    }
    return ref__place_edit(place, REF__EDIT_REMOVE, NULL) || trail_explain(trail);
}

static bool property_edit(const ReflectTrail *trail, const Ref__Place *place, Ref__Edit edit,
                          const Ref *box) {
    if (!property_can_change(trail, place)) {
        return false;
    }
    if (edit == REF__EDIT_REMOVE) {
        return property_remove(trail, place);
    }
    if (edit == REF__EDIT_INSERT && place->inner->shape == REF__ARRAY) {
        return property_refuse_array(trail, place->inner);
    }
    return place->slot || property_can_start(place) ? assign_box(trail, place, edit, box)
                                                    : resolve_refuse_missing(trail, place);
}

static bool property_edit_path(Ref *object, const char *path, Ref__Edit edit, const Ref *box) {
    PathReader reader;
    Ref__Place place;
    bool is_edited = resolve_path(&reader, &place, object, path) &&
                     property_edit(&reader.trail, &place, edit, box);
    resolve_end(&reader);
    return is_edited;
}

Ref *ref__get(const Ref *object, const char *path) {
    ref__check_alive(object, "ref_get");
    PathReader reader;
    Ref__Place place;
    Ref *box =
        resolve_path(&reader, &place, object, path) ? property_get(&reader.trail, &place) : NULL;
    resolve_end(&reader);
    return box;
}

bool ref__set(Ref *object, const char *path, Ref *value) {
    ref__check_alive(object, "ref_set");
    ref__check_alive(value, "ref_set");
    return property_edit_path(object, path, REF__EDIT_SET, value);
}

bool ref__remove(Ref *object, const char *path) {
    ref__check_alive(object, "ref_remove");
    return property_edit_path(object, path, REF__EDIT_REMOVE, NULL);
}
