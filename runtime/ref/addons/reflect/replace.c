/* ref_replace_children(). */
#include "reflect.h"

typedef struct Replacer {
    Ref *(*replace)(Ref *child, void *context);
    void *context;
    ReflectTrail field;
    ReflectTrail item; /* the child that is on offer, which may be the field itself */
    char digits[REF__NUMBER_ROOM];
} Replacer;

static void replace_aim_trail(Replacer *replacer, const Ref__Place *place) {
    const char *key =
        ref__has_named_keys(place->field) ? box_text_of(&place->key, replacer->digits) : NULL;
    replacer->item = ref__is_container(place->field)
                         ? (ReflectTrail){&replacer->field, key, place->index, true}
                         : replacer->field;
}

/* Asks what should stand in the place, which follows the place `before`. */
static bool replace_offer(Replacer *replacer, const Ref__Place *place, Ref__Place before,
                          Ref__Value *given) {
    Ref *child = ref__load_object(place->slot);
    RefError earlier = reflect_set_error_aside();
    *given = ref__value_object(replacer->replace(child, replacer->context));
    RefError error = reflect_take_error_back(earlier);
    if (!ref__place_next(&before) || before.slot != place->slot ||
        ref__load_object(before.slot) != child) {
        return trail_refuse(&replacer->field, "the callback changed the object");
    }
    replace_aim_trail(replacer, &before);
    if (given->object) {
        return unbox_fit(&replacer->item, place->field, given);
    }
    trail_misfit(&replacer->item, REF__WRONG_KIND, given, place->field, place->field->item);
    return ref__fail(error ? error : REF_ERROR_ARGUMENT); /* the callback's own failure */
}

static bool replace_in_slots(Replacer *replacer, Ref__Place place) {
    for (Ref__Place before = place; ref__place_next(&place); before = place) {
        const Ref *child = ref__load_object(place.slot);
        Ref__Value given = ref__value_object(NULL);
        if (child && !replace_offer(replacer, &place, before, &given)) {
            return false;
        }
        if (given.object != child && !ref__place_edit(&place, REF__EDIT_SET, &given)) {
            return trail_explain_store(&replacer->item, place.object, place.field);
        }
    }
    return true;
}

/* Stages the replacement of a set's member, unless the set has that now or is going to. */
static bool replace_stage(Replacer *replacer, Ref__Staged *staged, const Ref__Place *place,
                          const Ref__Value *given) {
    Ref__Place same = ref__place_of(place->object, place->field);
    /* Entries lie in their order, so a greater address is a member that is yet to come. */
    bool is_to_come = ref__place_to_key(&same, given) && same.slot > place->slot;
    return is_to_come ? assign_refuse_repeat(&replacer->item, place->field)
                      : assign_stage(&replacer->item, staged, NULL, given);
}

/*
 * A table cannot change a key where it stands, so the set is staged, and committed once all have
 * been offered. After a refusal the rest are kept as they are.
 */
static bool replace_in_set(Replacer *replacer, Ref__Place place) {
    Ref__Staged staged = {.field = place.field};
    Ref__Place before = place;
    bool going = true;
    bool changed = false;
    while (going && ref__place_next(&place)) {
        Ref__Value given;
        going = replace_offer(replacer, &place, before, &given) &&
                replace_stage(replacer, &staged, &place, &given);
        if (going) {
            changed |= given.object != place.key.object;
            before = place;
        }
    }
    bool filled = true;
    while (filled && changed && ref__place_next(&before)) {
        filled = assign_stage(&replacer->field, &staged, NULL, &before.key);
    }
    if (filled && changed) {
        filled = ref__staged_commit(&staged, place.object) ||
                 trail_explain_store(&replacer->field, place.object, place.field);
    }
    ref__staged_discard(&staged);
    return going && filled;
}

bool ref__replace_children(Ref *object, Ref *(*replace)(Ref *, void *), void *context) {
    ref__check_alive(object, "ref_replace_children");
    if (!reflect_is_given(object, "object")) {
        return false;
    }
    if (!replace) {
        return reflect_is_given(NULL, "callback");
    }
    const RefClass *cls = object->ref__class;
    bool going = true;
    ref_retain(object); /* a child that dies may have been its last holder */
    for (size_t i = 0; going && i < cls->field_count; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        if (field->item->kind == REF__OBJECT && !(field->flags & REF__READONLY)) {
            Replacer replacer = {.replace = replace, .context = context, .field.name = field->name};
            Ref__Place place = ref__place_of(object, field);
            going =
                (field->shape == REF__SET ? replace_in_set : replace_in_slots)(&replacer, place);
        }
    }
    ref_release(object);
    return going;
}
