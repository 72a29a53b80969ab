/* Finding places. */
#include "../containers/containers.h"

#include "inspect.h"

bool ref__place_next(Ref__Place *place) {
    const Ref__Field *field = place->field;
    Ref__Items items = {.position = place->cursor};
    if (!ref__item_next(field, place->object, &items)) {
        return false;
    }
    place->index = place->cursor ? place->index + 1 : 0;
    place->cursor = items.position;
    place->inner = field;
    place->is_container = false;
    place->slot = place->item = (void *)items.item;
    if (ref__is_table(field)) {
        place->key = field->key ? ref__value_load(items.key, field->key) : ref__place_get(place);
    }
    return true;
}

bool ref__place_to_index(Ref__Place *place, size_t index) {
    const Ref__Field *inner = place->inner;
    place->is_container = false;
    if (inner != place->field) {
        place->slot =
            index < inner->length ? (char *)place->slot + (index * inner->item->size) : NULL;
        return place->slot != NULL;
    }
    void *slot = NULL;
    if (inner->shape == REF__LIST || inner->shape == REF__ARRAY) {
        slot = ref__field_slot_at(inner, place->object, index);
    } else if (ref__is_table(inner)) {
        /* Several threads may be reading a shared object, so its table is not written to. */
        Ref__Table *table = field_table(inner, place->object);
        Entry *entry = table_at(table, index, !is_shared(place->object));
        if (entry) {
            slot = inner->key ? entry_item(table, entry) : entry_key(entry);
            place->key = ref__value_load(entry_key(entry), ref__key_type(inner));
        }
    } else {
        while (!slot && ref__place_next(place)) {
            slot = place->index == index ? place->slot : NULL;
        }
    }
    place->index = index;
    place->slot = place->item = slot;
    return slot != NULL;
}

bool ref__place_to_key(Ref__Place *place, const Ref__Value *fitted_key) {
    const Ref__Field *field = place->field;
    Ref__Argument key;
    ref__value_to_argument(fitted_key, &key);
    void *item = ref__table_find(field_table(field, place->object), &key);
    void *stored_key = item ? ref__key_beside(field, item) : NULL;
    place->is_container = false;
    place->index = REF__NO_INDEX;
    place->key = item ? ref__value_load(stored_key, ref__key_type(field)) : *fitted_key;
    place->slot = place->item = field->key ? item : stored_key;
    return item != NULL;
}
