/* From text to bools, numbers, enums, flags, strings and bytes. Each returns the end of its value.
 */
#ifndef REF__JSON_READ_SCALAR_H
#define REF__JSON_READ_SCALAR_H

#include "plan.h"
#include "syntax.h"

#include <float.h>

static inline const char *read_null(JsonCall *call, const char *at) {
    return is_null_at(call, at) ? at + 4 : refuse_kind(call, at, "null");
}

static inline const char *read_bool(JsonCall *call, bool *slot, const char *at) {
    *slot = is_word_at(call, at, "true");
    return (*slot | is_word_at(call, at, "false")) ? at + 5 - *slot
                                                   : refuse_kind(call, at, "true or false");
}

/* Numbers */

COLD static const char *refuse_number(JsonCall *call, const JsonNumber *number, const char *type) {
    return refuse(call, number->start, "%s does not fit %s",
                  excerpt_between(number->start, number->end).text, type);
}

/* Makes a number plain, if it is whole and its digits can be trusted. */
static bool make_plain(JsonNumber *number) {
    double real = number->is_plain ? REF__EXACT_DOUBLE_LIMIT : magnitude_of(number);
    if (real < REF__EXACT_DOUBLE_LIMIT && (double)(uint64_t)real == real) {
        *number = (JsonNumber){number->start,       number->end, (uint64_t)real, 0,
                               number->is_negative, true,        false};
    }
    return number->is_plain;
}

static inline uint64_t bits_of(const JsonNumber *number) {
    return number->is_negative ? 0 - number->digits : number->digits;
}

static inline void store_bits(void *slot, size_t size, uint64_t bits) {
    if (size == sizeof(uint32_t)) {
        *(uint32_t *)slot = (uint32_t)bits;
    } else if (size == sizeof(uint64_t)) {
        memcpy(slot, &bits, sizeof bits);
    } else if (size == sizeof(uint16_t)) {
        *(uint16_t *)slot = (uint16_t)bits;
    } else {
        *(uint8_t *)slot = (uint8_t)bits;
    }
}

/* For an integer type, or an enum or flags by number. `number` is plain, and `at` is its place. */
static bool store_number(JsonCall *call, const Ref__Type *type, void *slot,
                         const JsonNumber *number, const char *at) {
    uint64_t bits = bits_of(number);
    bool is_int64 = !number->is_long && number->digits <= (uint64_t)INT64_MAX + number->is_negative;
    bool fits = is_int64 ? ref__integer_fits(type, (int64_t)bits)
                         : type == &ref__uint64_type && !number->is_long && !number->is_negative;
    if (fits || type->json_fallback) {
        store_bits(slot, type->size, fits ? bits : (uint64_t)type->json_fallback->number);
        return true;
    }
    if (!is_int64 && at == number->start) {
        return refuse_number(call, number, type->name);
    }
    return refuse(call, at, type->values ? "%s is not a value of %s" : "%s does not fit %s",
                  excerpt_between(number->start, number->end).text, type->name);
}

OUT_OF_LINE static const char *read_any_integer(JsonCall *call, const Ref__Type *type, void *slot,
                                                const char *at) {
    JsonNumber number;
    if (!scan_number(at, call->end, &number)) {
        return refuse_kind(call, at, "an integer");
    }
    if (make_plain(&number)) {
        return store_number(call, type, slot, &number, at) ? number.end : NULL;
    }
    if (magnitude_of(&number) < REF__EXACT_DOUBLE_LIMIT) {
        return refuse(call, at, "%s is not an integer", excerpt_between(at, number.end).text);
    }
    return ref__real_is_finite(magnitude_of(&number))
               ? refuse(call, at,
                        "an integer this large is exact only without a fraction or exponent")
               : refuse_number(call, &number, type->name);
}

/* Takes the usual integers itself. */
REF__ALWAYS_INLINE const char *read_integer(JsonCall *call, const Ref__Type *type, void *slot,
                                            const char *at) {
    if (!has_room(call, at)) {
        return read_any_integer(call, type, slot, at);
    }
    bool is_negative = *at == '-';
    const char *first = at + is_negative;
    unsigned count;
    uint64_t digits = leading_digits(first, &count);
    const char *end = count < 8 ? first + count : scan_roomy_digits(first + 8, &digits);
    if (!REF__LIKELY(count && end - first < 19 && (*first != '0' || count == 1) && *end != '.' &&
                     (*end | 0x20) != 'e' &&
                     digits <= (uint64_t)INT64_MAX >> (64 - 8 * type->size) &&
                     (!is_negative || type->kind == REF__SIGNED))) {
        return read_any_integer(call, type, slot, at);
    }
    store_bits(slot, type->size, is_negative ? 0 - digits : digits);
    return end;
}

/*
 * Whether the nearest real of the type agrees with all of an integer's digits, trailing zeros
 * aside. JavaScript writes large doubles padded with zeros: 2^60 is 1152921504606847000.
 */
COLD static bool real_keeps(const Ref__Type *type, const char *first, const char *end,
                            double magnitude) {
    bool is_float = type->size == sizeof(float);
    char kept[DBL_MAX_10_EXP + 32];
    while (end[-1] == '0') {
        end--;
    }
    int count = (int)(end - first);
    if (count <= (is_float ? FLT_DIG : DBL_DIG)) {
        return true;
    }
    snprintf(kept, sizeof kept, "%.*e", count - 1, is_float ? (double)(float)magnitude : magnitude);
    const char *fraction = kept + 1 + strcspn(kept + 1, "0123456789");
    return *kept == *first && memcmp(fraction, first + 1, (size_t)count - 1) == 0;
}

/* A plain `-0` is the integer 0. */
OUT_OF_LINE static const char *read_any_real(JsonCall *call, const Ref__Type *type, void *slot,
                                             const char *at) {
    JsonNumber number;
    if (!scan_number(at, call->end, &number)) {
        return refuse_kind(call, at, "a number");
    }
    double magnitude = magnitude_of(&number);
    double exact = type->size == sizeof(float) ? 0x1p24 : REF__EXACT_DOUBLE_LIMIT;
    if (!ref__real_is_finite(magnitude) || !ref__real_fits(type, magnitude) ||
        (number.is_plain && magnitude >= exact &&
         !real_keeps(type, at + number.is_negative, number.end, magnitude))) {
        return refuse_number(call, &number, type->name);
    }
    bool is_zero = number.is_plain && !number.digits && !number.is_long;
    ref__store_real(slot, type, with_sign(magnitude, number.is_negative && !is_zero));
    return number.end;
}

/* Takes the usual reals itself: those below ten million that have no exponent. */
REF__ALWAYS_INLINE const char *read_real(JsonCall *call, const Ref__Type *type, void *slot,
                                         const char *at) {
    if (!has_room(call, at)) {
        return read_any_real(call, type, slot, at);
    }
    const char *first = at + (*at == '-');
    unsigned count;
    JsonNumber number = {.start = at, .digits = leading_digits(first, &count)};
    const char *point = number.end = first + count;
    if (*point == '.') {
        number.end = scan_roomy_digits(point + 1, &number.digits);
        number.exponent = point + 1 - number.end;
    }
    if (!REF__LIKELY(count - 1 < 7 && (*first != '0' || count == 1) && number.end != point + 1 &&
                     number.end - first <= 20 && (*number.end | 0x20) != 'e')) {
        return read_any_real(call, type, slot, at);
    }
    bool is_negative = (*at == '-') & (number.exponent || number.digits);
    /* For so few digits a division is exact enough to decide a float. */
    double magnitude =
        type->size == sizeof(float) && number.end - first < 10
            ? (double)(int32_t)number.digits / (int32_t)ref__small_powers[-number.exponent]
            : magnitude_inline(&number);
    ref__store_real(slot, type, with_sign(magnitude, is_negative));
    return number.end;
}

/* Enums and flags */

static const Ref__EnumValue *find_value(const Ref__Type *type, JsonSpan name) {
    for (const Ref__EnumValue *value = type->values; value < type->values + type->count; value++) {
        if (is_named(value->name, name)) {
            return value;
        }
        for (const char *const *alias = value->aliases; alias && *alias; alias++) {
            if (is_named(*alias, name)) {
                return value;
            }
        }
    }
    return type->json_fallback;
}

COLD static bool refuse_name(JsonCall *call, const Ref__Type *type, JsonSpan name, const char *at) {
    JsonChoices choices = {0};
    for (size_t i = 0; i < type->count; i++) {
        choices_add(&choices, type->values[i].name);
    }
    return refuse(call, at, "\"%s\" is not a value of %s, which has %s", excerpt_of(name).text,
                  type->name, choices.text);
}

static inline bool store_name(JsonCall *call, const Ref__Type *type, void *slot, JsonSpan name,
                              const char *at) {
    const Ref__EnumValue *value = find_value(type, name);
    if (value) {
        store_bits(slot, type->size, (uint64_t)value->number);
    }
    return value || refuse_name(call, type, name, at);
}

static const char *read_name(JsonCall *call, const Ref__Type *type, void *slot, const char *at) {
    JsonSpan name = {0};
    const char *end = read_span(call, at, &name);
    return end && store_name(call, type, slot, name, at) ? end : NULL;
}

/* For an enum whose rule has `names`. */
static inline const char *read_listed_name(JsonCall *call, const JsonRule *rule, void *slot,
                                           const char *at) {
    for (size_t i = 0; i < rule->type->count && has_room(call, at); i++) {
        if (is_quoted_at(&rule->names[i], at)) {
            store_bits(slot, rule->type->size, i);
            return at + rule->names[i].length;
        }
    }
    return read_name(call, rule->type, slot, at);
}

/* `depth` brackets are open. */
static inline bool can_open(JsonCall *call, const char *at, char bracket, size_t depth) {
    if (!REF__LIKELY(peek(call, at) == bracket)) {
        return refuse_kind(call, at, bracket == '[' ? "an array" : "an object");
    }
    return REF__LIKELY(depth < MAX_NESTING) || refuse_nesting(call, at);
}

static const char *read_flags(JsonCall *call, const Ref__Type *type, uint32_t *slot,
                              const char *start, size_t depth) {
    const char *at = can_open(call, start, '[', depth) ? start : NULL;
    *slot = 0;
    while (at && (at = next_item(call, at, ']', at == start)) && *at != ']') {
        uint32_t flag = 0;
        at = read_name(call, type, &flag, at);
        *slot |= flag;
    }
    return at ? at + 1 : NULL;
}

/* For a map whose keys are not strings. A number has one spelling, so distinct keys stay so. */
static bool store_key(JsonCall *call, const Ref__Type *type, void *slot, JsonSpan key,
                      const char *at) {
    if (type->kind == REF__ENUM && !type->json_number) {
        return store_name(call, type, slot, key, at);
    }
    JsonNumber number;
    const char *end = key.data + key.length;
    if (!scan_number(key.data, end, &number) || number.end != end || !number.is_plain ||
        (number.is_negative && !number.digits && !number.is_long)) {
        return refuse(call, at, "expected a key such as \"12\" or \"-3\"");
    }
    return store_number(call, type, slot, &number, at);
}

/* Strings and bytes */

/* Gives a text `length` new bytes, for the caller to fill. NULL if memory ran out. */
static inline char *text_resize(JsonCall *call, Ref__Text *text, size_t length) {
    if (ref__text_is_long(text)) {
        ref__text_drop(text); /* its default */
    }
    bool is_brief = length < sizeof text->brief.data;
    char *data = is_brief ? text->brief.data : ref__allocate(length + 1);
    if (!data) {
        return out_of_memory(call);
    }
    if (!is_brief) {
        *text = (Ref__Text){.heap = {data, length, 0}};
    }
    text->brief.length = is_brief ? (unsigned char)length : REF__TEXT_IS_LONG;
    data[length] = '\0';
    return data;
}

/* One that is too long for the scratch is decoded again, straight into its own block. */
OUT_OF_LINE static const char *read_any_string(JsonCall *call, const JsonRule *rule,
                                               Ref__Text *slot, const char *at) {
    if (peek(call, at) != '"') {
        return refuse_kind(call, at, "a string");
    }
    size_t length;
    const char *end = unescape_to_scratch(call, at + 1, &length);
    char *data = end ? text_resize(call, slot, length) : NULL;
    if (!data) {
        return NULL;
    }
    bool has_escapes = length + 2 != (size_t)(end - at);
    if (has_escapes && length > call->scratch.capacity) {
        unescape(at + 1, call->end, data, length, &length);
    } else {
        memcpy(data, has_escapes ? call->scratch.data : at + 1, length);
    }
    bool is_cut = !rule->is_single && has_escapes && memchr(data, '\0', length);
    return is_cut ? refuse(call, at, "a string in a container cannot hold \\u0000") : end;
}

/* Takes brief strings of plain ASCII itself. */
REF__ALWAYS_INLINE const char *read_string(JsonCall *call, const JsonRule *rule, Ref__Text *slot,
                                           const char *at) {
    if (REF__LIKELY(has_room(call, at) && *at == '"' && !ref__text_is_long(slot))) {
        unsigned length = (unsigned)__builtin_ctz(special_in_stride(at + 1) | UINT32_C(1) << 31);
        if (length < sizeof slot->brief.data && at[1 + length] == '"') {
            memcpy(slot, at + 1, sizeof *slot);
            slot->brief.data[length] = '\0';
            slot->brief.length = (unsigned char)length;
            return at + length + 2;
        }
    }
    return read_any_string(call, rule, slot, at);
}

OUT_OF_LINE static const char *read_bytes(JsonCall *call, Ref__Text *slot, const char *at) {
    JsonSpan text = {0};
    const char *end = read_span(call, at, &text);
    ptrdiff_t size = end ? base64_decode(NULL, text.data, text.length) : -1;
    if (size < 0) {
        return end ? refuse(call, at, "expected base64") : NULL;
    }
    char *bytes = text_resize(call, slot, (size_t)size);
    return bytes && base64_decode(bytes, text.data, text.length) == size ? end : NULL;
}

#endif
