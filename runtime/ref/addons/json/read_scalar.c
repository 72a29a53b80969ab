/* From Jansson's values to bools, numbers, enums, strings, bytes and the keys of maps. */

/* From here on, a double stands for more than one integer. */
#define EXACT_DOUBLE_LIMIT 0x1p53

/* From here on, a double rounds to a float's infinity. */
#define FLOAT_LIMIT 0x1.ffffffp127

static bool expect_array(const Place *place, const json_t *json) {
    return json_is_array(json) ? can_nest(place) : refuse(place, "expected an array");
}

static bool expect_object(const Place *place, const json_t *json) {
    return json_is_object(json) ? can_nest(place) : refuse(place, "expected an object");
}

static bool has_nul(const json_t *string) {
    return strlen(json_string_value(string)) != json_string_length(string);
}

OUT_OF_LINE static bool refuse_real(const Place *place, double number, const char *reason) {
    char text[REF__REAL_TEXT_SIZE];
    ref__format_real(text, number, false);
    return refuse(place, "%s %s", text, reason);
}

static bool whole_number_of(const Place *place, const json_t *json, int64_t *number) {
    if (json_is_integer(json)) {
        *number = json_integer_value(json);
        return true;
    }
    if (!json_is_real(json)) {
        return refuse(place, "expected an integer");
    }
    double real = json_real_value(json);
    if (real <= -EXACT_DOUBLE_LIMIT || real >= EXACT_DOUBLE_LIMIT) {
        return refuse(place, "an integer this large is exact only without a fraction or exponent");
    }
    *number = (int64_t)real;
    return (double)*number == real || refuse_real(place, real, "is not an integer");
}

/* For an integer type, or an enum by its number. */
static bool store_number(const Place *place, void *slot, const Ref__Type *type, int64_t number) {
    if (type->kind == REF__ENUM && !ref__enum_name(type, number)) {
        return refuse(place, "%" PRId64 " is not a value of %s", number, type->name);
    }
    ref__store_integer(slot, type, (uint64_t)number);
    bool fits = ref__load_integer(slot, type) == (uint64_t)number &&
                (number >= 0 || type->kind != REF__UNSIGNED);
    return fits || refuse(place, "%" PRId64 " does not fit %s", number, type->name);
}

/*
 * Whether the nearest double agrees with all of the integer's digits, trailing zeros aside.
 * JavaScript writes large doubles padded with zeros: 2^60 is 1152921504606847000.
 */
static bool double_keeps(int64_t integer) {
    uint64_t given = integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
    uint64_t kept = (uint64_t)(double)given;
    if (kept == given) {
        return true;
    }
    uint64_t unit = 1;
    while (given / unit % 10 == 0) {
        unit *= 10;
    }
    return (kept > given ? kept - given : given - kept) * 2 <= unit;
}

static bool read_real(const Place *place, void *slot, const Ref__Type *type, const json_t *json) {
    if (!json_is_number(json)) {
        return refuse(place, "expected a number");
    }
    double number = json_number_value(json);
    if (type->size == sizeof(float)) {
        if (number <= -FLOAT_LIMIT || number >= FLOAT_LIMIT) {
            return refuse_real(place, number, "does not fit float");
        }
        *(float *)slot = (float)number;
        return true;
    }
    if (json_is_integer(json) && !double_keeps(json_integer_value(json))) {
        return refuse(place, "%" PRId64 " does not fit double", (int64_t)json_integer_value(json));
    }
    *(double *)slot = number;
    return true;
}

OUT_OF_LINE static bool refuse_name(const Place *place, const Ref__Type *type, const char *name,
                                    size_t length) {
    Choices choices = {0};
    for (size_t i = 0; i < type->count; i++) {
        choices_add(&choices, type->values[i].name);
    }
    return refuse(place, "\"%s\" is not a value of %s, which has %s", excerpt_of(name, length).text,
                  type->name, choices.text);
}

static bool store_name(const Place *place, void *slot, const Ref__Type *type, const char *name,
                       size_t length) {
    return (strlen(name) == length && ref__enum_parse(type, name, slot)) ||
           refuse_name(place, type, name, length);
}

static bool store_base64(const Place *place, Ref__Text *slot, const char *text, size_t length) {
    char *bytes = ref__allocate(length + 1);
    if (!bytes) {
        return out_of_memory(place);
    }
    ptrdiff_t size = base64_decode(bytes, text, length);
    bool stored = size < 0 ? refuse(place, "expected base64")
                           : ref__text_set_n(slot, bytes, (size_t)size) || out_of_memory(place);
    ref__free(bytes, length + 1);
    return stored;
}

/* For any kind but a struct or an object. */
OUT_OF_LINE static bool read_scalar(const Place *place, void *slot, const Ref__Type *type,
                                    const json_t *json) {
    if (type->kind == REF__BOOL) {
        *(bool *)slot = json_is_true(json);
        return json_is_boolean(json) || refuse(place, "expected true or false");
    }
    if (type->kind == REF__REAL) {
        return read_real(place, slot, type, json);
    }
    if (type->kind == REF__SIGNED || type->kind == REF__UNSIGNED || type->json_number) {
        int64_t number = 0;
        return whole_number_of(place, json, &number) && store_number(place, slot, type, number);
    }
    if (!json_is_string(json)) {
        return refuse(place, "expected a string");
    }
    const char *text = json_string_value(json);
    size_t length = json_string_length(json);
    if (type->kind == REF__ENUM) {
        return store_name(place, slot, type, text, length);
    }
    if (type->kind == REF__BYTES) {
        return store_base64(place, slot, text, length);
    }
    return ref__text_set_n(slot, text, length) || out_of_memory(place);
}

/* A map's key in the form that accessors take. */
typedef union MapKey {
    const char *text;
    uint64_t number;
} MapKey;

/* Reads the place's own key. A number has one spelling, so distinct keys stay distinct. */
OUT_OF_LINE static bool read_key(const Place *place, MapKey *key, const Ref__Type *type) {
    if (type->kind == REF__STRING) {
        key->text = place->key;
        return true;
    }
    if (type->kind == REF__ENUM && !type->json_number) {
        return store_name(place, key, type, place->key, strlen(place->key));
    }
    char spelling[sizeof "-9223372036854775808"];
    int64_t number = strtoll(place->key, NULL, 10);
    snprintf(spelling, sizeof spelling, "%" PRId64, number);
    if (strcmp(spelling, place->key) != 0) {
        return refuse(place, "expected a key such as \"12\" or \"-3\" that fits int64");
    }
    return store_number(place, key, type, number);
}
