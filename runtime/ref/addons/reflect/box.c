/* From what fields hold to standard values. Each gives an owned value, or NULL with the error. */

#define DIGITS_SIZE sizeof "-9223372036854775808"

static Ref *box_field(const Ref__Field *field, const void *base);

static Ref *box_string(const char *text, size_t length) {
    RefString *string = ref_string_new("");
    if (string && !ref_string_set_value_n(string, text, length)) {
        ref_release(string);
        return NULL;
    }
    return REF(string);
}

static const char *digits_of(char digits[DIGITS_SIZE], uint64_t bits, const Ref__Type *type) {
    if (type->kind == REF__UNSIGNED) {
        snprintf(digits, DIGITS_SIZE, "%" PRIu64, bits);
    } else {
        snprintf(digits, DIGITS_SIZE, "%" PRId64, (int64_t)bits);
    }
    return digits;
}

/* C lets an enum hold a number that has no text, and that stays a number. */
OUT_OF_LINE static Ref *box_integer(uint64_t bits, const Ref__Type *type) {
    char digits[DIGITS_SIZE];
    const char *text = type->kind == REF__ENUM ? ref__enum_name(type, (int64_t)bits) : NULL;
    if (type->kind == REF__UNSIGNED && bits > INT64_MAX) {
        text = digits_of(digits, bits, type);
    }
    return text ? REF(ref_string_new(text)) : REF(ref_integer_new((int64_t)bits));
}

/* Puts an owned item, which may be NULL, into a RefDictionary or, with no key, a RefArray. */
static bool collect(Ref *container, const char *key, Ref *item) {
    bool added = item && (key ? ref_dictionary_put((RefDictionary *)container, key, item)
                              : ref_array_append((RefArray *)container, item));
    ref_release(item);
    return added;
}

static Ref *finish(Ref *container, bool filled) {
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
        filled = !(bits & bit) || collect(array, NULL, REF(ref_string_new(type->values[i].name)));
        bits &= ~bit;
    }
    filled = filled && (!bits || collect(array, NULL, REF(ref_integer_new((int64_t)bits))));
    return finish(array, filled);
}

static Ref *box_struct(const void *slot, const Ref__Type *type) {
    Ref *members = REF(ref_dictionary_new());
    bool filled = members != NULL;
    for (size_t i = 0; filled && i < type->count; i++) {
        filled = collect(members, type->fields[i].name, box_field(&type->fields[i], slot));
    }
    return finish(members, filled);
}

/* False when out of memory, which a shared target's place in the pool can cause. */
static bool weak_target(const void *slot, Ref **target) {
    if ((*target = ref_weak_get((const RefWeak *)slot)) || !ref__load_object(slot)) {
        return true;
    }
    return !(ref__load_count(ref__load_object(slot)) & ~(REF__SHARED | REF__CHECKED));
}

static Ref *box_object(Ref *object) {
    return object ? ref_retain(object) : REF(ref_null_new());
}

/* No slot gives RefNull. The caller has refused externs. */
static Ref *box_item(const void *slot, const Ref__Type *type) {
    Ref *target = NULL;
    switch (slot ? type->kind : REF__NOTHING) {
    case REF__BOOL:
        return REF(ref_bool_new(*(const bool *)slot));
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
        return box_integer(ref__load_integer(slot, type), type);
    case REF__REAL:
        return type->size == sizeof(float) ? REF(ref_float_new(*(const float *)slot))
                                           : REF(ref_double_new(*(const double *)slot));
    case REF__FLAGS:
        return box_flags(ref__load_integer(slot, type), type);
    case REF__STRUCT:
        return box_struct(slot, type);
    case REF__STRING:
        return box_string(ref__text_data(slot), ref__text_length(slot));
    case REF__BYTES:
        return REF(ref_data_new(ref__text_bytes(slot)));
    case REF__OBJECT:
        return box_object(ref__load_object(slot));
    case REF__WEAK:
        return weak_target(slot, &target) ? box_object(target) : NULL;
    case REF__NOTHING:
    case REF__EXTERN:
        break;
    }
    return REF(ref_null_new());
}

static const char *text_of_key(char digits[DIGITS_SIZE], const void *slot, const Ref__Type *type) {
    if (type->kind == REF__STRING) {
        return ref__text_data(slot);
    }
    uint64_t bits = ref__load_integer(slot, type);
    const char *name = type->kind == REF__ENUM ? ref__enum_name(type, (int64_t)bits) : NULL;
    return name ? name : digits_of(digits, bits, type);
}

/* Like ref__field_next(), but passes over the gaps that an emit leaves in a signal. */
static bool next_item(const Ref__Field *field, const void *base, Ref__Items *items) {
    while (ref__field_next(field, base, items)) {
        if (field->shape != REF__SIGNAL || ref__load_object(items->item)) {
            return true;
        }
    }
    return false;
}

static Ref *box_field(const Ref__Field *field, const void *base) {
    if (!ref__is_container(field)) {
        return box_item(ref__field_slot(field, base), field->item);
    }
    Ref *container = field->key ? REF(ref_dictionary_new()) : REF(ref_array_new());
    bool filled = container != NULL;
    for (Ref__Items items = {0}; filled && next_item(field, base, &items);) {
        char digits[DIGITS_SIZE];
        const char *key = field->key ? text_of_key(digits, items.key, field->key) : NULL;
        filled = collect(container, key, box_item(items.item, field->item));
    }
    return finish(container, filled);
}

/* Autoreleases a box. A destroy hook may come upon an object that is dying, which no pool takes. */
static Ref *hand_over(const Place *place, Ref *owned) {
    Ref *value = owned ? ref_autorelease(owned) : NULL;
    if (!value && owned && ref_last_error() != REF_ERROR_MEMORY) {
        return owned;
    }
    return value || explain(place) ? value : NULL;
}
