/* From digits to numbers, exactly and in any locale. */
#ifndef REF__JSON_NUMBERS_H
#define REF__JSON_NUMBERS_H

#include "../../inspect/digits.h"
#include "call.h"

#include <stdlib.h>

/* A JSON number. Unless it is long, its magnitude is `digits` times ten to the `exponent`. */
typedef struct JsonNumber {
    const char *start;
    const char *end; /* of a malformed one: how far it made sense */
    uint64_t digits;
    int64_t exponent;
    bool is_negative;
    bool is_plain; /* it has no fraction and no exponent */
    bool is_long;  /* its digits do not fit 64 bits */
} JsonNumber;

static inline bool is_digit(char character) {
    return (uint8_t)(character - '0') < 10;
}

/* Appends a run of digits to `*value`, which may overflow. */
REF__ALWAYS_INLINE const char *scan_digits(const char *at, const char *end, uint64_t *value) {
    for (; at < end && is_digit(*at); at++) {
        *value = *value * 10 + (uint64_t)(*at - '0');
    }
    return at;
}

/* The value of the digits among eight bytes. Neighbours join into pairs, fours and an eight. */
REF__ALWAYS_INLINE uint64_t leading_digits(const char *at, unsigned *count) {
    uint64_t word = word_load(at) ^ REF__ZERO_DIGITS;
    uint64_t others = (word | (word + 0x7676767676767676)) & 0x8080808080808080;
    *count = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
    word = *count ? word << (64 - 8 * *count) : 0;
    word = (word * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    word = (word * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    return word * (UINT64_C(10000) << 32 | 1) >> 32;
}

/* Appends a run of digits to `*value`, like scan_digits(), but looks at just 24 bytes. */
REF__ALWAYS_INLINE const char *scan_roomy_digits(const char *at, uint64_t *value) {
    unsigned count = 8;
    for (int words = 0; words < 3 && count == 8; words++, at += count) {
        uint64_t digits = leading_digits(at, &count);
        *value = *value * ref__small_powers[count] + digits;
    }
    return at;
}

OUT_OF_LINE static bool overflows(const char *at, const char *end) {
    uint64_t value = 0;
    for (; at < end; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (is_digit(*at) && value > (UINT64_MAX - digit) / 10) {
            return true;
        }
        value = is_digit(*at) ? value * 10 + digit : value;
    }
    return false;
}

/* Takes what follows the `e`. An exponent stops growing once no text's digits could offset it. */
static inline bool scan_exponent(const char **place, const char *end, int64_t *exponent) {
    const char *at = *place;
    bool is_negative = at < end && *at == '-';
    at += is_negative || (at < end && *at == '+');
    const char *first = at;
    int64_t value = 0;
    for (; at < end && is_digit(*at); at++) {
        value = value < INT64_MAX / 100 ? value * 10 + (*at - '0') : value;
    }
    *exponent += is_negative ? -value : value;
    *place = at;
    return at > first;
}

OUT_OF_LINE static bool scan_number(const char *at, const char *end, JsonNumber *number) {
    *number = (JsonNumber){.start = at, .is_negative = at < end && *at == '-'};
    const char *first = at + number->is_negative;
    const char *whole_end = at = scan_digits(first, end, &number->digits);
    if (at == first || (*first == '0' && at > first + 1)) {
        number->end = first + (at > first);
        return false;
    }
    bool is_sound = true;
    if (at < end && *at == '.') {
        at = scan_digits(at + 1, end, &number->digits);
        number->exponent = whole_end + 1 - at;
        is_sound = number->exponent != 0;
    }
    number->is_long = at - first > 19 + (at > whole_end) && overflows(first, at);
    if (is_sound && at < end && (*at | 0x20) == 'e') {
        at++;
        is_sound = scan_exponent(&at, end, &number->exponent);
    }
    number->is_plain = at == whole_end;
    number->end = at;
    return is_sound;
}

/* strtod() needs a NUL, and the locale's decimal point, so it gets a copy that has no point. */
COLD static double magnitude_by_strtod(JsonNumber number) {
    enum { DECISIVE = 780 }; /* no halfway point between doubles has more digits than 768 */
    char text[DECISIVE + sizeof "01e-99999"] = "0";
    size_t length = 1;
    int64_t exponent = number.exponent;
    bool has_more = false;
    for (const char *at = number.start; at < number.end && (*at | 0x20) != 'e'; at++) {
        if (is_digit(*at) && length > DECISIVE) {
            has_more |= *at != '0';
            exponent++;
        } else if (is_digit(*at) && (length > 1 || *at != '0')) {
            text[length++] = *at;
        }
    }
    exponent = exponent < -9999 ? -9999 : exponent > 9999 ? 9999 : exponent;
    snprintf(text + length, sizeof text - length, "%de%d", has_more, (int)exponent - 1);
    return strtod(text, NULL);
}

/*
 * The nearest double, after Eisel and Lemire: the first 128 bits of the product with a power of ten
 * are at most two too low, which decides the rounding unless they are that close to halfway.
 */
REF__ALWAYS_INLINE double magnitude_inline(const JsonNumber *number) {
    if (number->is_long || number->exponent < REF__LOWEST_POWER ||
        number->exponent > REF__HIGHEST_POWER) {
        return magnitude_by_strtod(*number);
    }
    if (!number->digits) {
        return 0;
    }
    int zeros = __builtin_clzll(number->digits);
    Ref__Power power = ref__powers_of_ten[number->exponent - REF__LOWEST_POWER];
    Wide product = wide_product(number->digits << zeros, power.high);
    int spare = 10 + (int)(product.high >> 63);
    uint64_t half = UINT64_C(1) << (spare - 1);
    if (!REF__LIKELY((product.high & (2 * half - 1)) - (half - 1) > 1)) {
        uint64_t carry = wide_product(number->digits << zeros, power.low).high;
        product.low += carry;
        product.high += product.low < carry;
        uint64_t rest = (product.high & (2 * half - 1)) + (product.low >> 63);
        if (rest == half && product.low + 2 <= 2) {
            return magnitude_by_strtod(*number);
        }
    }
    int biased = ref__binary_exponent((int)number->exponent) - zeros + spare + 1075;
    if (biased < 0 || biased > 2045) {
        return magnitude_by_strtod(*number);
    }
    uint64_t bits = ((uint64_t)biased << 52) + (((product.high >> (spare - 1)) + 1) >> 1);
    double magnitude;
    memcpy(&magnitude, &bits, sizeof magnitude);
    return magnitude;
}

/* It sets a bit, since -ffast-math would not keep the sign of a zero. */
static inline double with_sign(double magnitude, bool is_negative) {
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    bits |= (uint64_t)is_negative << 63;
    memcpy(&magnitude, &bits, sizeof bits);
    return magnitude;
}

OUT_OF_LINE static double magnitude_of(const JsonNumber *number) {
    return magnitude_inline(number);
}

#endif
