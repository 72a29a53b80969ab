/* Storing a box in a place. A container is staged, so a failure changes nothing. */
#include "reflect.h"

static bool assign_refuse_repeat(const ReflectTrail *trail, const Ref__Field *field) {
    return trail_refuse(trail, field->key ? "the map already has this key"
                                          : "the set already has this member");
}

/* `key` is only for a map. */
static bool assign_stage(const ReflectTrail *trail, Ref__Staged *staged, const Ref__Value *key,
                         const Ref__Value *value) {
    if (ref__is_table(staged->field) && ref__staged_has(staged, key ? key : value)) {
        return assign_refuse_repeat(trail, staged->field);
    }
    return ref__staged_add(staged, key, value) || trail_explain(trail);
}

static bool assign_stage_box(const ReflectTrail *trail, Ref__Staged *staged, Ref__Value *key,
                             const Ref *box, Ref__Buffer *room) {
    Ref__Value value;
    return (!key || unbox_fit_key(trail, staged->field, key)) &&
           unbox_item(trail, staged->field, box, room, &value) &&
           assign_stage(trail, staged, key, &value);
}

/* An entry of a map, in the form that a key of any type can take. */
static bool assign_stage_pair(const ReflectTrail *trail, Ref__Staged *staged, const Ref *box,
                              Ref__Buffer *room) {
    const RefArray *pair = (const RefArray *)box;
    if (!box_is(box, ref_array_class()) || ref_array_count(pair) != 2) {
        return trail_refuse(trail, "expected a RefArray of a key and its value");
    }
    Ref__Value key = unbox_unfitted(staged->field, staged->field->key, ref_array_at(pair, 0));
    return assign_stage_box(trail, staged, &key, ref_array_at(pair, 1), room);
}

static bool assign_stage_array(const ReflectTrail *trail, Ref__Staged *staged, const Ref *box,
                               Ref__Buffer *room) {
    bool filled = unbox_expect(trail, box, ref_array_class());
    for (size_t i = 0; filled && i < ref_array_count((const RefArray *)box); i++) {
        ReflectTrail here = {.parent = trail, .index = i};
        const Ref *item = ref_array_at((const RefArray *)box, i);
        filled = staged->field->key ? assign_stage_pair(&here, staged, item, room)
                                    : assign_stage_box(&here, staged, NULL, item, room);
    }
    return filled;
}

static bool assign_stage_dictionary(const ReflectTrail *trail, Ref__Staged *staged, const Ref *box,
                                    Ref__Buffer *room) {
    bool filled = unbox_expect(trail, box, ref_dictionary_class());
    ReflectTrail here = {.parent = trail, .is_key = true};
    Ref *item = NULL;
    for (size_t cursor = 0;
         filled && ref_dictionary_next((const RefDictionary *)box, &cursor, &here.name, &item);) {
        Ref__Value key = ref__value_text(REF__STRING, here.name, strlen(here.name));
        filled = assign_stage_box(&here, staged, &key, item, room);
    }
    return filled;
}

static bool assign_stage_all(const ReflectTrail *trail, Ref__Staged *staged, const Ref *box,
                             Ref__Buffer *room) {
    return ref__has_named_keys(staged->field) && !box_is(box, ref_array_class())
               ? assign_stage_dictionary(trail, staged, box, room)
               : assign_stage_array(trail, staged, box, room);
}

static bool assign_container(const ReflectTrail *trail, const Ref__Place *place, const Ref *box,
                             Ref__Buffer *room) {
    const Ref__Field *field = place->field;
    if (field->shape == REF__SIGNAL && ((Ref__Signal *)place->slot)->emitting) {
        return trail_refuse(trail, "a signal cannot be replaced while it is emitted");
    }
    Ref__Staged staged = {.field = field};
    if (!assign_stage_all(trail, &staged, box, room)) {
        ref__staged_discard(&staged);
        return false;
    }
    return ref__staged_commit(&staged, place->object) ||
           trail_explain_store(trail, place->object, field);
}

static bool assign_array(const ReflectTrail *trail, const Ref__Place *place, const Ref *box,
                         Ref__Buffer *room) {
    const Ref__Field *array = place->inner;
    if (!ref__buffer_reserve(room, array->length * array->item->size)) {
        return trail_explain(trail);
    }
    Ref__Value items = ref__value_struct(room->data, NULL);
    return unbox_array(trail, array, box, room->data) &&
           (ref__place_edit(place, REF__EDIT_SET, &items) || trail_explain(trail));
}

/* A set's place may take the member that it has or names, or else one that the set lacks. */
static bool assign_check_member(const ReflectTrail *trail, const Ref__Place *place,
                                const Ref__Value *member) {
    if (place->index == REF__NO_INDEX) {
        return ref__value_same(member, &place->key) ||
               trail_refuse(trail, "expected the member that the path names");
    }
    Ref__Place same = ref__place_of(place->object, place->field);
    return !ref__place_to_key(&same, member) || same.slot == place->slot ||
           assign_refuse_repeat(trail, place->field);
}

static bool assign_item(const ReflectTrail *trail, const Ref__Place *place, Ref__Edit edit,
                        const Ref *box, Ref__Buffer *room) {
    Ref__Value value;
    return unbox_item(trail, place->inner, box, room, &value) &&
           (place->field->shape != REF__SET || assign_check_member(trail, place, &value)) &&
           (ref__place_edit(place, edit, &value) ||
            trail_explain_store(trail, place->object, place->field));
}

/* It does not ask whether the field is readonly. Only an item can be inserted. */
static bool assign_box(const ReflectTrail *trail, const Ref__Place *place, Ref__Edit edit,
                       const Ref *box) {
    Ref__Buffer room = {0};
    bool stored = !place->is_container                ? assign_item(trail, place, edit, box, &room)
                  : place->inner->shape == REF__ARRAY ? assign_array(trail, place, box, &room)
                                                      : assign_container(trail, place, box, &room);
    ref__buffer_free(&room);
    return stored;
}
