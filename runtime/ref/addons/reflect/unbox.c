/* From standard values to what accessors take, refusing what does not fit. */

/* Holds one item, as a Ref__Value or a struct. */
typedef struct Room {
    void *value;
    size_t allocated;
    union {
        Ref__Value value;
        char small_struct[64];
    } own;
} Room;

static bool room_open(const Place *place, Room *room, const Ref__Type *type) {
    room->allocated = type->kind == REF__STRUCT && type->size > sizeof room->own ? type->size : 0;
    room->value = room->allocated ? ref__allocate(room->allocated) : &room->own;
    return room->value || explain(place);
}

static void room_close(const Room *room) {
    if (room->allocated && room->value) {
        ref__free(room->value, room->allocated);
    }
}

static bool is_of(const Ref *value, const RefClass *cls) {
    return value && value->ref__class == cls;
}

static bool expected(const Place *place, const char *what, const Ref *value) {
    return refuse(place, "expected %s, not %s", what, value ? value->ref__class->name : "NULL");
}

static bool refuse_extern(const Place *place, const Ref__Field *field) {
    return refuse(place, "%s is an extern, which only C can reach", field->item->name);
}

/* Numbers */

/* An integer of any type that a field may have. */
typedef struct Whole {
    uint64_t bits;
    bool negative;
} Whole;

/* Takes only the one way to write each number, so that distinct keys stay distinct. */
static bool parse_whole(const char *text, size_t length, Whole *whole) {
    bool negative = length && *text == '-';
    size_t start = negative;
    uint64_t size = 0;
    for (size_t i = start; i < length; i++) {
        unsigned digit = (unsigned)(text[i] - '0');
        if (digit > 9 || size > (UINT64_MAX - digit) / 10) {
            return false;
        }
        size = (size * 10) + digit;
    }
    *whole = (Whole){negative ? 0 - size : size, negative};
    return length > start && (text[start] != '0' || length == 1) &&
           (!negative || size - 1 <= INT64_MAX);
}

static bool is_uint64(const Ref__Type *type) {
    return type->kind == REF__UNSIGNED && type->size == sizeof(uint64_t);
}

static bool store_whole(const Place *place, void *out, const Ref__Type *type, Whole whole) {
    bool is_huge = !whole.negative && whole.bits > INT64_MAX;
    if (is_huge ? !is_uint64(type) : !ref__integer_fits(type, (int64_t)whole.bits)) {
        return refuse(place, "%s%" PRIu64 " does not fit %s", whole.negative ? "-" : "",
                      whole.negative ? 0 - whole.bits : whole.bits, type->name);
    }
    ref__store_integer(out, type, whole.bits);
    return true;
}

static bool real_of(const Ref *value, double *number) {
    if (is_of(value, ref_double_class())) {
        *number = ref_double_get_value((const RefDouble *)value);
    } else if (is_of(value, ref_float_class())) {
        *number = (double)ref_float_get_value((const RefFloat *)value);
    } else {
        return false;
    }
    return true;
}

OUT_OF_LINE static bool refuse_real(const Place *place, double number, const Ref__Type *type) {
    char text[REF__NUMBER_ROOM];
    ref__format_real(text, number, false);
    return refuse(place, "%s does not fit %s", text, type->name);
}

static bool unbox_number(const Place *place, void *out, const Ref__Type *type, const Ref *value) {
    double real = 0;
    if (is_of(value, ref_integer_class())) {
        int64_t number = ref_integer_get_value((const RefInteger *)value);
        return store_whole(place, out, type, (Whole){(uint64_t)number, number < 0});
    }
    if (!real_of(value, &real)) {
        return expected(place, type->values ? "a RefString" : "a number", value);
    }
    if (real >= -0x1p63 && real < 0 && (double)(int64_t)real == real) {
        return store_whole(place, out, type, (Whole){(uint64_t)(int64_t)real, true});
    }
    if (real >= 0 && real < 0x1p64 && (double)(uint64_t)real == real) {
        return store_whole(place, out, type, (Whole){(uint64_t)real, false});
    }
    return refuse_real(place, real, type);
}

/* A float rounds, as it does any constant. A double takes only the integers that it can keep. */
static bool unbox_real(const Place *place, void *out, const Ref__Type *type, const Ref *value) {
    double real = 0;
    if (is_of(value, ref_integer_class())) {
        int64_t number = ref_integer_get_value((const RefInteger *)value);
        real = (double)number;
        if (type->size == sizeof(double) && (real >= 0x1p63 || (int64_t)real != number)) {
            return refuse(place, "%" PRId64 " does not fit double", number);
        }
    } else if (!real_of(value, &real)) {
        return expected(place, "a number", value);
    }
    if (!ref__real_fits(type, real)) {
        return refuse_real(place, real, type);
    }
    ref__store_real(out, type, real);
    return true;
}

/* Text */

static RefBytes bytes_of_string(const Ref *string) {
    const RefString *self = (const RefString *)string;
    return (RefBytes){(const uint8_t *)ref_string_get_value(self),
                      ref_string_get_value_length(self)};
}

/* An enum's text, or digits, which is how flags stand as a key. A NUL follows `length`. */
static bool store_text(const Place *place, void *out, const Ref__Type *type, const char *text,
                       size_t length) {
    Whole whole;
    if (type->values && strlen(text) == length && ref__enum_parse(type, text, out)) {
        return true;
    }
    if (type->kind != REF__ENUM && parse_whole(text, length, &whole)) {
        return store_whole(place, out, type, whole);
    }
    return refuse(place, "\"%.*s\" is not a value of %s", excerpt_length(length), text, type->name);
}

/* An integer, an enum, or one name or number for flags. */
static bool unbox_integer(const Place *place, void *out, const Ref__Type *type, const Ref *value) {
    if (is_of(value, ref_string_class()) && (type->values || is_uint64(type))) {
        RefBytes text = bytes_of_string(value);
        return store_text(place, out, type, (const char *)text.data, text.size);
    }
    return unbox_number(place, out, type, value);
}

static bool unbox_flags(const Place *place, void *out, const Ref__Type *type, const Ref *value) {
    if (!is_of(value, ref_array_class())) {
        return unbox_integer(place, out, type, value);
    }
    uint64_t bits = 0;
    for (size_t i = 0; i < ref_array_count((const RefArray *)value); i++) {
        Place here = {.parent = place, .index = i};
        if (!unbox_integer(&here, out, type, ref_array_at((const RefArray *)value, i))) {
            return false;
        }
        bits |= ref__load_integer(out, type);
    }
    ref__store_integer(out, type, bits);
    return true;
}

/* A key, or a member of a set of values, from its text. A string is borrowed. */
static bool unbox_key(const Place *place, Ref__Value *key, const Ref__Type *type,
                      const char *text) {
    if (type->kind == REF__STRING) {
        key->string = text;
        return true;
    }
    return store_text(place, key, type, text, strlen(text));
}

static bool unbox_string(const Place *place, Ref__Value *out, const Ref__Field *field,
                         const Ref *value) {
    if (!is_of(value, ref_string_class())) {
        return expected(place, "a RefString", value);
    }
    out->text = bytes_of_string(value);
    return ref__field_keeps_nul(field) || strlen(out->string) == out->text.size ||
           refuse(place, "the string holds a NUL, which would cut it short here");
}

/* Structs and objects */

static bool unbox_item(const Place *place, void *out, const Ref__Field *field, Ref *value);

/* Fills the `length` items of an array. */
static bool unbox_array(const Place *place, char *out, const Ref__Field *field, const Ref *value) {
    if (!is_of(value, ref_array_class())) {
        return expected(place, "a RefArray", value);
    }
    const RefArray *array = (const RefArray *)value;
    if (ref_array_count(array) != field->length) {
        return refuse(place, "expected %" PRIu32 " items, not %zu", field->length,
                      ref_array_count(array));
    }
    for (size_t i = 0; i < field->length; i++) {
        Place here = {.parent = place, .index = i};
        if (!unbox_item(&here, out + (i * field->item->size), field, ref_array_at(array, i))) {
            return false;
        }
    }
    return true;
}

/* A member that is left out takes its default, and must have one. */
static bool unbox_struct(const Place *place, void *out, const Ref__Type *type, const Ref *value) {
    if (!is_of(value, ref_dictionary_class())) {
        return expected(place, "a RefDictionary", value);
    }
    ref__store_defaults(out, type);
    const RefDictionary *members = (const RefDictionary *)value;
    Place here = {.parent = place};
    Ref *item = NULL;
    for (size_t cursor = 0; ref_dictionary_next(members, &cursor, &here.name, &item);) {
        const Ref__Field *member =
            ref__field_among(type->fields, type->count, here.name, strlen(here.name));
        if (!member) {
            return refuse(&here, "%s has no such member", type->name);
        }
        void *slot = ref__field_address(member, out);
        if (!(member->shape == REF__ARRAY ? unbox_array(&here, slot, member, item)
                                          : unbox_item(&here, slot, member, item))) {
            return false;
        }
    }
    for (size_t i = 0; i < type->count; i++) {
        here.name = type->fields[i].name;
        if (type->fields[i].flags & REF__REQUIRED && !ref_dictionary_has(members, here.name)) {
            return refuse(&here, "a value is required");
        }
    }
    return true;
}

/* RefNull means nothing, unless it is an object that the field can hold. */
static bool means_nothing(const Ref__Field *field, const Ref *value) {
    bool holds_objects = ref__is_reference(field->item);
    return !value ||
           (is_of(value, ref_null_class()) && !(holds_objects && ref__object_fits(field, value)));
}

static bool check_class(const Place *place, const Ref__Field *field, const Ref *object) {
    return ref__object_fits(field, object) ||
           expected(place, field->cls ? field->cls->name : "an object", object);
}

/* Writes only a plain item's own bytes, and a Ref__Value for any other. It borrows from `value`. */
static bool unbox_item(const Place *place, void *out, const Ref__Field *field, Ref *value) {
    const Ref__Type *type = field->item;
    switch (type->kind) {
    case REF__BOOL:
        if (!is_of(value, ref_bool_class())) {
            return expected(place, "a RefBool", value);
        }
        *(bool *)out = ref_bool_get_value((RefBool *)value);
        return true;
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
        return unbox_integer(place, out, type, value);
    case REF__REAL:
        return unbox_real(place, out, type, value);
    case REF__FLAGS:
        return unbox_flags(place, out, type, value);
    case REF__NOTHING:
        return means_nothing(field, value) || expected(place, "RefNull", value);
    case REF__STRUCT:
        return unbox_struct(place, out, type, value);
    case REF__STRING:
        return unbox_string(place, out, field, value);
    case REF__BYTES:
        if (!is_of(value, ref_data_class())) {
            return expected(place, "a RefData", value);
        }
        ((Ref__Value *)out)->text = ref_data_get_value((RefData *)value);
        return true;
    case REF__OBJECT:
    case REF__WEAK:
        value = ref__item_is_nullable(type) && means_nothing(field, value) ? NULL : value;
        ((Ref__Value *)out)->object = value;
        return check_class(place, field, value);
    case REF__EXTERN:
        break;
    }
    return refuse_extern(place, field);
}
