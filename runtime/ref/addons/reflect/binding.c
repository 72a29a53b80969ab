/* Boxes, items and signals for the Python binding. */
#include "binding.h"

static Ref *binding_hand_over(Ref *owned) {
    return box_hand_over(&(ReflectTrail){.name = ""}, owned);
}

Ref *ref__box_bool(bool truth) {
    return binding_hand_over(REF(ref_bool_new(truth)));
}

Ref *ref__box_integer(int64_t number) {
    return binding_hand_over(REF(ref_integer_new(number)));
}

Ref *ref__box_real(double number) {
    return binding_hand_over(REF(ref_double_new(number)));
}

Ref *ref__box_text(const char *data, size_t size, bool is_string) {
    Ref__Value text = ref__value_text(is_string ? REF__STRING : REF__BYTES, data, size);
    return binding_hand_over(box_value(&text));
}

Ref *ref__box_container(const char *const *keys, Ref *const *items, size_t count) {
    Ref *container = keys ? REF(ref_dictionary_new()) : REF(ref_array_new());
    bool filled = container != NULL;
    for (size_t i = 0; filled && i < count; i++) {
        Ref__Value item = ref__value_object(items[i]);
        filled = box_collect(container, keys ? keys[i] : NULL, box_value(&item));
    }
    return binding_hand_over(box_finish(container, filled));
}

static Ref__Value binding_content(const Ref *box) {
    Ref__Place place = ref__place_of(box, box->ref__class->fields);
    return ref__place_get(&place);
}

int64_t ref__unbox_integer(const Ref *box) {
    return (int64_t)binding_content(box).integer;
}

double ref__unbox_real(const Ref *box) {
    return binding_content(box).real;
}

const uint8_t *ref__unbox_text(const Ref *box, size_t *size) {
    RefBytes text = binding_content(box).text;
    *size = text.size;
    return text.data;
}

Ref *ref__unbox_next(const Ref *box, size_t *cursor) {
    Ref__Items items = {.position = *cursor};
    bool has_next = ref__field_next(box->ref__class->fields, box, &items);
    *cursor = items.position;
    return has_next ? ref__load_object(items.item) : NULL;
}

static bool binding_unbox_key(const ReflectTrail *trail, const Ref__Field *field, const Ref *box,
                              Ref__Value *key) {
    *key = unbox_unfitted(field, ref__key_type(field), box);
    return unbox_fit_key(trail, field, key);
}

Ref *ref__convert(const Ref *owner, const Ref__Field *field, Ref *box, bool is_key) {
    const ReflectTrail trail = {.name = ""};
    Ref__Buffer room = {0};
    Ref__Value value;
    bool fits = is_key ? binding_unbox_key(&trail, field, box, &value)
                       : unbox_item(&trail, field, box, &room, &value);
    if (fits && owner && !is_key && field->flags & REF__HAS_LINK_BACK && value.object) {
        fits =
            ref__holder_can_take(owner, value.object) || trail_explain_store(&trail, owner, field);
    }
    Ref *converted = fits ? binding_hand_over(box_value(&value)) : NULL;
    ref__buffer_free(&room);
    return converted;
}

Ref *ref__box_argument(const Ref__Field *field, const void *argument) {
    Ref__Value value = ref__value_from_argument(argument, field->item);
    return binding_hand_over(box_value(&value));
}

bool ref__unbox_result(const Ref__Field *field, Ref *box, void *result) {
    bool fits = unbox_argument(&(ReflectTrail){.name = "the result"}, field, box, result);
    if (!fits && field->item->kind == REF__STRUCT) {
        memset(result, 0, field->item->size);
    }
    return fits;
}

/* Items */

static bool binding_locate(const ReflectTrail *trail, Ref__Place *place, const Ref *where) {
    Ref__Value key;
    if (!ref__is_table(place->field)) {
        ref__place_to_index(place, (size_t)ref__unbox_integer(where));
    } else if (binding_unbox_key(trail, place->field, where, &key)) {
        ref__place_to_key(place, &key);
    }
    return !place->is_container;
}

size_t ref__count_items(const Ref *object, const Ref__Field *field) {
    return ref__item_count(field, object);
}

Ref *ref__get_keys(const Ref *object, const Ref__Field *field) {
    Ref *keys = REF(ref_array_new());
    bool filled = keys != NULL;
    for (Ref__Place place = ref__place_of(object, field); filled && ref__place_next(&place);) {
        filled = box_collect(keys, NULL, box_value(&place.key));
    }
    return binding_hand_over(box_finish(keys, filled));
}

Ref *ref__get_item(const Ref *object, const Ref__Field *field, Ref *where) {
    const ReflectTrail trail = {.name = field->name};
    Ref__Place place = ref__place_of(object, field);
    return binding_locate(&trail, &place, where) ? property_get(&trail, &place) : NULL;
}

bool ref__edit_item(Ref *object, const Ref__Field *field, Ref__Edit edit, Ref *where, Ref *box) {
    const ReflectTrail trail = {.name = field->name};
    Ref__Place place = ref__place_of(object, field);
    if (!binding_locate(&trail, &place, where)) {
        return false;
    }
    if (field->shape == REF__SET && edit == REF__EDIT_SET && place.slot) {
        return property_can_change(&trail, &place);
    }
    return property_edit(&trail, &place, edit, box);
}

ptrdiff_t ref__find_item(const Ref *object, const Ref__Field *field, Ref *box) {
    const ReflectTrail trail = {.name = field->name};
    Ref__Place place = ref__place_of(object, field);
    if (ref__is_table(field)) {
        return binding_locate(&trail, &place, box) && place.slot ? 0 : -1;
    }
    const Ref__List array = {.items = place.slot, .count = field->length};
    Ref__Buffer room = {0};
    ptrdiff_t index = -1;
    if (ref__buffer_reserve(&room, ref__room_size(field->item)) &&
        unbox_argument(&trail, field, box, room.data)) {
        const Ref__List *list = field->shape == REF__ARRAY ? &array : place.slot;
        index = ref__list_index_of(list, field->item, room.data);
    }
    ref__buffer_free(&room);
    return index;
}

bool ref__emit_boxes(Ref *object, const Ref__Field *signal, RefArray *arguments) {
    const Ref__Method *method = signal->cls->details->signatures;
    ReflectCall prepared = {0};
    bool fits = call_prepare(&(ReflectTrail){.name = signal->name}, &prepared, method, arguments);
    if (fits) {
        Ref__Emit emit = ref__emit_begin(object, ref__field_address(signal, object));
        for (Ref__Call call; ref__emit_next(&emit, &call); ref__call_end(&call)) {
            method->invoke(call.callback, prepared.arguments, prepared.result);
        }
        ref__emit_end(&emit);
    }
    ref__buffer_free(&prepared.room);
    return fits;
}
