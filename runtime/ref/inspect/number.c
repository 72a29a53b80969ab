/* From a number to its text. */
#include "inspect.h"

#include "digits.h"

#include <stdlib.h>

typedef struct NumberDecimal {
    uint64_t digits;
    int exponent;
} NumberDecimal;

/* The top word of the product, made odd if anything below it is lost. */
static inline uint64_t number_scale_to_odd(Ref__Power power, uint64_t value) {
    Wide product = wide_product(power.high, value);
    uint64_t low = product.low + wide_product(power.low, value).high;
    return (product.high + (low < product.low)) | (low > 1);
}

/*
 * The fewest digits that round to `mantissa` times two to the `exponent`, by Giulietti's Schubfach.
 * At its scale, the rounding interval holds at most one multiple of ten, and at least one integer.
 */
REF__ALWAYS_INLINE NumberDecimal number_shortest(uint64_t mantissa, int exponent,
                                                 bool is_lopsided) {
    int scale = ((exponent * 631305 - (is_lopsided ? 261663 : 0) + (400 << 21)) >> 21) - 400;
    int shift = exponent + ref__binary_exponent(-scale) + 1;
    Ref__Power power = ref__powers_of_ten[-scale - REF__LOWEST_POWER];
    power.low += scale > 0 || scale < -55; /* rounds up those that are not exact */
    uint64_t is_odd = mantissa & 1;
    uint64_t lower = number_scale_to_odd(power, (4 * mantissa - 2 + is_lopsided) << shift) + is_odd;
    uint64_t exact = number_scale_to_odd(power, 4 * mantissa << shift);
    uint64_t upper = number_scale_to_odd(power, (4 * mantissa + 2) << shift) - is_odd;
    uint64_t below = exact / 4;
    uint64_t tens = below / 10 * 10;
    bool fits_tens = lower <= 4 * tens;
    bool fits_next_tens = 4 * tens + 40 <= upper;
    bool is_nearer_above = (exact & 3) + (below & 1) > 2;
    bool goes_up = (lower > 4 * below) | ((4 * below + 4 <= upper) & is_nearer_above);
    return (NumberDecimal){
        fits_tens != fits_next_tens ? tens + (10U * fits_next_tens) : below + goes_up, scale};
}

/* As `%.Ng` would, where N is `precision` or the number of digits, with `.0` after an integer. */
REF__ALWAYS_INLINE char *number_write_decimal(char *out, NumberDecimal decimal, int precision) {
    int length = (64 - __builtin_clzll(decimal.digits)) * 1233 >> 12;
    length += decimal.digits >= ref__small_powers[length];
    uint64_t all = decimal.digits * ref__small_powers[17 - length];
    uint64_t middle = ref__eight_digits(all / 100000000 % 100000000);
    uint64_t last = all % 100000000 ? ref__eight_digits(all % 100000000) : 0;
    int count = last     ? 17 - (__builtin_clzll(last) / 8)
                : middle ? 9 - (__builtin_clzll(middle) / 8)
                         : 1;
    int point = length + decimal.exponent; /* how many digits stand before it */
    bool has_exponent = point < -3 || point > (count > precision ? count : precision);
    if (!has_exponent && point <= 0) {
        word_store(out, REF__ZERO_DIGITS ^ ('0' ^ '.') << 8);
        out += 2 - point;
    }
    *out = (char)('0' + (all / 10000000000000000));
    word_store(out + 1, middle + REF__ZERO_DIGITS);
    word_store(out + 9, last + REF__ZERO_DIGITS);
    if (!has_exponent && point <= 0) {
        return out + count;
    }
    int whole = has_exponent ? 1 : point;
    out[17] = '0';
    memmove(out + whole + 1, out + whole, 16);
    out[whole] = '.';
    if (!has_exponent) {
        return out + 1 + (count > point ? count : point + 1);
    }
    out += count + (count > 1);
    int exponent = abs(point - 1);
    memcpy(out, point > 0 ? "e+0" : "e-0", 4);
    return ref__write_short(out + 2 + (exponent < 10), (uint64_t)exponent);
}

/* For the bits of a finite number, of which `width` are its fraction and `range` its exponent. */
REF__ALWAYS_INLINE char *number_write_binary(char *out, uint64_t bits, int width, int range,
                                             int precision) {
    *out = '-';
    out += bits >> (width + range);
    uint64_t fraction = bits & ((UINT64_C(1) << width) - 1);
    int biased = (int)(bits >> width) & ((1 << range) - 1);
    if (!biased && !fraction) {
        memcpy(out, "0.0", 4);
        return out + 3;
    }
    int exponent = (biased ? biased : 1) - ((1 << (range - 1)) - 1) - width;
    uint64_t mantissa = fraction | (uint64_t)(biased != 0) << width;
    return number_write_decimal(out, number_shortest(mantissa, exponent, !fraction && biased > 1),
                                precision);
}

/*
 * Many reals have at most four decimals, and then need no search. Returns NULL for any other. In
 * units of 1/625 of its last bit, a double is within 312 of the decimals that round to it.
 */
static inline char *number_write_few_decimals(char *out, uint64_t bits) {
    unsigned shift = 1071 - (unsigned)(bits >> 52 & 0x7FF);
    uint64_t scaled = (((bits & ((UINT64_C(1) << 52) - 1)) | UINT64_C(1) << 52) * 625) + 312;
    if (shift - 23 > 61 - 23 || (scaled & ((UINT64_C(1) << shift) - 1)) > 624) {
        return NULL; /* the shifts are those of 2^-13 to 2^26 */
    }
    uint64_t units = scaled >> shift; /* ten-thousandths */
    *out = '-';
    out = ref__write_short(out + (bits >> 63), units / 10000);
    uint64_t decimals = ref__eight_digits(units % 10000) >> 32;
    *out = '.';
    word_store(out + 1, decimals + REF__ZERO_DIGITS);
    return out + 2 + ((63 - __builtin_clzll(decimals | 1)) / 8);
}

__attribute__((__noinline__)) static char *number_write_any_double(char *out, uint64_t bits) {
    return number_write_binary(out, bits, 52, 11, 15);
}

char *ref__write_double(char *out, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    char *end = number_write_few_decimals(out, bits);
    return end ? end : number_write_any_double(out, bits);
}

char *ref__write_float(char *out, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    /* Readers round to a double first, which tips the fewest digits of just this float over. */
    if ((bits & INT32_MAX) == 0x15AE43FD) {
        *out = '-';
        return number_write_decimal(out + (bits >> 31), (NumberDecimal){703853069, -34}, 6);
    }
    return number_write_binary(out, bits, 23, 8, 6);
}

void ref__format_real(char text[REF__NUMBER_ROOM], double number, bool is_float) {
    if (!ref__real_is_finite(number)) {
        const char *infinity = number < 0 ? "-inf" : "inf";
        snprintf(text, REF__NUMBER_ROOM, "%s", ref__real_is_nan(number) ? "nan" : infinity);
        return;
    }
    char *end = is_float ? ref__write_float(text, (float)number) : ref__write_double(text, number);
    end -= end[-2] == '.' && end[-1] == '0' ? 2 : 0;
    *end = '\0';
}
