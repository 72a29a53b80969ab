/* What the add-ons used before inspect/place.h. Private to refgen. */
#ifndef REF__ACCESS_H
#define REF__ACCESS_H

#include "../inspect/inspect.h"

/* What a getter would give for a slot: in `room` or, if it is plain, the slot itself. */
static inline const void *ref__slot_value(const void *slot, const Ref__Type *type,
                                          Ref__Value *room) {
    switch (type->kind) {
    case REF__STRING:
    case REF__BYTES:
        room->text = ref__text_bytes(slot);
        return room;
    case REF__WEAK:
        room->object = ref_weak_get(slot);
        return room;
    case REF__OBJECT:
    case REF__EXTERN:
    case REF__PLAIN_KINDS:
        break;
    }
    return slot;
}

/* Changing. A failure sets the last error and changes nothing. */

/* Sets a single field, or switches a union to a case. */
static inline bool ref__field_store(Ref *object, const Ref__Field *field, const void *value) {
    void *slot = ref__field_address(field, object);
    const char *text = NULL;
    size_t length = 0;
    if (ref__is_text(field->item)) {
        length = ((const Ref__Value *)value)->text.size;
        text = length ? (const char *)((const Ref__Value *)value)->text.data : "";
    }
    if (field->shape == REF__CASE) {
        uint32_t index = (uint32_t)(field - object->ref__class->fields);
        return text ? ref__case_set_text(object, index, text, length)
                    : ref__case_set(object, index, value);
    }
    if (ref__is_plain(field->item)) {
        memmove(slot, value, field->item->size);
    } else if (!text) {
        return ref__item_set(object, slot, field->item, value);
    } else if (!ref__text_set_n(slot, text, length)) {
        return false;
    }
    if (field->presence) {
        ((bool *)object)[field->presence] = true;
    }
    return true;
}

/* Empties an optional, a weak reference, a list, a set, a map or a signal. */
static inline bool ref__field_clear(Ref *object, const Ref__Field *field) {
    void *slot = ref__field_address(field, object);
    switch (field->shape) {
    case REF__SINGLE:
        if (!ref__field_is_optional(field)) {
            break;
        }
        if (field->presence) {
            ((bool *)object)[field->presence] = false;
        }
        if (ref__is_plain(field->item)) {
            memset(slot, 0, field->item->size);
        }
        ref__item_drop(slot, field->item);
        return true;
    case REF__LIST:
        ref__list_clear(slot, field->item);
        return true;
    case REF__SET:
    case REF__MAP:
        ref__table_clear(ref__field_table(field, object));
        return true;
    case REF__SIGNAL:
        ref__signal_clear(slot);
        return true;
    case REF__ARRAY:
    case REF__CASE:
        break;
    }
    return ref__fail(REF_ERROR_ARGUMENT);
}

/* Replaces an item of an array or a list. */
static inline bool ref__field_store_at(Ref *object, const Ref__Field *field, size_t index,
                                       const void *value) {
    void *slot = ref__field_slot_at(field, object, index);
    return slot ? ref__item_set(object, slot, field->item, value) : ref__fail(REF_ERROR_ARGUMENT);
}

/* For a list. */
static inline bool ref__field_insert(Ref *object, const Ref__Field *field, size_t index,
                                     const void *value) {
    return ref__list_insert(object, ref__field_address(field, object), field->item, index, value);
}

static inline bool ref__field_remove_at(Ref *object, const Ref__Field *field, size_t index) {
    return ref__list_remove_at(ref__field_address(field, object), field->item, index);
}

/* For a map, or for a set, whose member is the `key` and which ignores `value`. */
static inline bool ref__field_put(Ref *object, const Ref__Field *field, const void *key,
                                  const void *value) {
    Ref__Table **place = ref__field_table(field, object);
    return field->shape == REF__MAP
               ? ref__table_put(object, place, field->key, key, field->item, value)
               : ref__table_put(object, place, field->item, key, NULL, NULL);
}

static inline bool ref__field_remove(Ref *object, const Ref__Field *field, const void *key) {
    return ref__table_remove(ref__field_table(field, object), key);
}

#endif
