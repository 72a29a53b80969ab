/* From an integer to its digits, inline. These may change REF__NUMBER_ROOM bytes, and add no NUL.
 */
#ifndef REF__INSPECT_DIGITS_H
#define REF__INSPECT_DIGITS_H

#include "../port/words.h"

#include <stdbool.h>

#define REF__ZERO_DIGITS UINT64_C(0x3030303030303030) /* "00000000" */

/* A number below 10^8 as a word of eight digits from 0 to 9: it splits into fours, pairs, ones. */
static inline uint64_t ref__eight_digits(uint64_t value) {
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t pairs = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (pairs * 103 >> 10) & 0x000F000F000F000F;
    return tens | (pairs - tens * 10) << 8;
}

static inline char *ref__write_short(char *out, uint64_t value) {
    if (value < 10000) {
        uint64_t hundreds = value * 5243 >> 19;
        uint64_t pairs = hundreds | (value - hundreds * 100) << 16;
        uint64_t tens = (pairs * 103 >> 10) & 0x000F000F;
        int count = 1 + (value > 9) + (value > 99) + (value > 999);
        word_store(out, ((tens | (pairs - tens * 10) << 8) + REF__ZERO_DIGITS) >> (32 - 8 * count));
        return out + count;
    }
    uint64_t word = ref__eight_digits(value);
    int zeros = __builtin_ctzll(word | UINT64_C(1) << 56) / 8;
    word_store(out, (word + REF__ZERO_DIGITS) >> (8 * zeros));
    return out + 8 - zeros;
}

static inline char *ref__write_long(char *out, uint64_t value) {
    uint64_t first = value / 100000000;
    out = first < 100000000 ? ref__write_short(out, first) : ref__write_long(out, first);
    word_store(out, ref__eight_digits(value % 100000000) + REF__ZERO_DIGITS);
    return out + 8;
}

/* Returns the end of the number. */
static inline char *ref__write_integer(char *out, uint64_t bits, bool is_signed) {
    bool is_negative = is_signed && bits > INT64_MAX;
    uint64_t magnitude = is_negative ? 0 - bits : bits;
    *out = '-';
    out += is_negative;
    return magnitude < 100000000 ? ref__write_short(out, magnitude)
                                 : ref__write_long(out, magnitude);
}

#endif
