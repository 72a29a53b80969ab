/* From what fields hold to boxes. Each returns an owned one, or NULL with the last error set. */
#include "reflect.h"

#include "../../inspect/digits.h"

static Ref *box_field(const Ref__Field *field, const void *base);

static Ref *box_string(const char *text, size_t length) {
    RefString *string = ref_string_new("");
    if (string && !ref_string_set_value_n(string, text, length)) {
        ref_release(string);
        return NULL;
    }
    return REF(string);
}

/* The text of a key, or of a number that no RefInteger can hold. It may be written to `digits`. */
static const char *box_text_of(const Ref__Value *value, char digits[REF__NUMBER_ROOM]) {
    const char *text = value->kind == REF__STRING ? value->string : ref__value_enum_name(value);
    if (!text) {
        *ref__write_integer(digits, value->integer, value->kind != REF__UNSIGNED) = '\0';
    }
    return text ? text : digits;
}

/* C lets an enum hold a number that has no text, and that stays a number. */
static Ref *box_integer(const Ref__Value *value) {
    char digits[REF__NUMBER_ROOM];
    bool is_beyond_int64 = value->kind == REF__UNSIGNED && value->integer > INT64_MAX;
    return is_beyond_int64 || ref__value_enum_name(value)
               ? REF(ref_string_new(box_text_of(value, digits)))
               : REF(ref_integer_new((int64_t)value->integer));
}

/* Puts an owned item, which may be NULL, into a RefDictionary or, with no key, a RefArray. */
static bool box_collect(Ref *container, const char *key, Ref *item) {
    bool added = item && (key ? ref_dictionary_put((RefDictionary *)container, key, item)
                              : ref_array_append((RefArray *)container, item));
    ref_release(item);
    return added;
}

static Ref *box_finish(Ref *container, bool filled) {
    if (!filled) {
        ref_release(container);
    }
    return filled ? container : NULL;
}

static Ref *box_flags(uint64_t bits, const Ref__Type *type) {
    Ref *array = REF(ref_array_new());
    bool filled = array != NULL;
    for (size_t i = 0; filled && i < type->count; i++) {
        uint64_t bit = (uint64_t)type->values[i].number;
        filled =
            !(bits & bit) || box_collect(array, NULL, REF(ref_string_new(type->values[i].name)));
        bits &= ~bit;
    }
    filled = filled && (!bits || box_collect(array, NULL, REF(ref_integer_new((int64_t)bits))));
    return box_finish(array, filled);
}

static Ref *box_struct(const void *data, const Ref__Type *type) {
    Ref *members = REF(ref_dictionary_new());
    bool filled = members != NULL;
    for (size_t i = 0; filled && i < type->count; i++) {
        filled = box_collect(members, type->fields[i].name, box_field(&type->fields[i], data));
    }
    return box_finish(members, filled);
}

/* The caller has refused externs. */
static Ref *box_value(const Ref__Value *value) {
    switch (value->kind) {
    case REF__BOOL:
        return REF(ref_bool_new(value->integer != 0));
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
        return box_integer(value);
    case REF__REAL:
        return value->type->size == sizeof(float) ? REF(ref_float_new((float)value->real))
                                                  : REF(ref_double_new(value->real));
    case REF__FLAGS:
        return box_flags(value->integer, value->type);
    case REF__STRUCT:
        return box_struct(value->data, value->type);
    case REF__STRING:
        return box_string(value->string, value->text.size);
    case REF__BYTES:
        return REF(ref_data_new(value->text));
    case REF__OBJECT:
    case REF__WEAK:
        return value->object ? ref_retain(value->object) : REF(ref_null_new());
    case REF__NOTHING:
    case REF__EXTERN:
        break;
    }
    return REF(ref_null_new());
}

static Ref *box_slot(const void *slot, const Ref__Type *type) {
    Ref__Value value = ref__value_load(slot, type);
    return ref__value_was_lost(&value, slot) ? NULL : box_value(&value);
}

/* Adds a map's entry: under its key's text or, if the key is an object, as a pair. */
static bool box_entry(Ref *container, const Ref__Field *field, const Ref__Items *entry) {
    Ref__Value key = ref__value_load(entry->key, field->key);
    char digits[REF__NUMBER_ROOM];
    if (key.kind != REF__OBJECT) {
        return box_collect(container, box_text_of(&key, digits),
                           box_slot(entry->item, field->item));
    }
    Ref *pair = REF(ref_array_new());
    bool filled = pair && box_collect(pair, NULL, box_value(&key)) &&
                  box_collect(pair, NULL, box_slot(entry->item, field->item));
    return box_collect(container, NULL, box_finish(pair, filled));
}

static Ref *box_field(const Ref__Field *field, const void *base) {
    if (!ref__is_container(field)) {
        return box_slot(ref__field_slot(field, base), field->item);
    }
    Ref *container = ref__has_named_keys(field) ? REF(ref_dictionary_new()) : REF(ref_array_new());
    bool filled = container != NULL;
    for (Ref__Items items = {0}; filled && ref__item_next(field, base, &items);) {
        filled = field->key ? box_entry(container, field, &items)
                            : box_collect(container, NULL, box_slot(items.item, field->item));
    }
    return box_finish(container, filled);
}

/* Autoreleases a box. A destroy hook may come upon an object that is dying, which no pool takes. */
static Ref *box_hand_over(const ReflectTrail *trail, Ref *owned) {
    Ref *box = owned ? ref_autorelease(owned) : NULL;
    if (!box && owned && ref_last_error() != REF_ERROR_MEMORY) {
        return owned;
    }
    return box || trail_explain(trail) ? box : NULL;
}

/* The one field of a box such as RefInteger or RefString. NULL for any other class. */
static const Ref__Field *box_content_field(const RefClass *cls) {
    bool is_standard = cls->module == ref__class_RefNull.module;
    return is_standard && cls->field_count && !ref__is_container(cls->fields) ? cls->fields : NULL;
}
