/* Numbers from digits and to digits, exactly and in any locale. */

/* A JSON number. Unless it is long, its magnitude is `digits` times ten to the `exponent`. */
typedef struct Number {
    const char *start;
    const char *end; /* of a malformed one: how far it made sense */
    uint64_t digits;
    int64_t exponent;
    bool is_negative;
    bool is_plain; /* it has no fraction and no exponent */
    bool is_long;  /* its digits do not fit 64 bits */
} Number;

static inline bool is_digit(char character) {
    return (uint8_t)(character - '0') < 10;
}

static const uint64_t small_powers[] = {1,
                                        10,
                                        100,
                                        1000,
                                        10000,
                                        100000,
                                        1000000,
                                        10000000,
                                        100000000,
                                        1000000000,
                                        10000000000,
                                        100000000000,
                                        1000000000000,
                                        10000000000000,
                                        100000000000000,
                                        1000000000000000,
                                        10000000000000000,
                                        100000000000000000};

#define EIGHT_ZEROS UINT64_C(0x3030303030303030)

/* Appends a run of digits to `*value`, which may overflow. */
REF__ALWAYS_INLINE const char *scan_digits(const char *at, const char *end, uint64_t *value) {
    for (; at < end && is_digit(*at); at++) {
        *value = *value * 10 + (uint64_t)(*at - '0');
    }
    return at;
}

/* The same, for runs that tend to be long. Neighbours join into pairs, fours and an eight. */
REF__ALWAYS_INLINE const char *scan_many_digits(const char *at, const char *end, uint64_t *value) {
    for (; end - at >= 8; at += 8) {
        uint64_t word = word_load(at) ^ EIGHT_ZEROS;
        uint64_t others = (word | (word + 0x7676767676767676)) & 0x8080808080808080;
        unsigned count = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
        word = word << (32 - 4 * count) << (32 - 4 * count);
        word = (word * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
        word = (word * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
        *value = *value * small_powers[count] + (word * (UINT64_C(10000) << 32 | 1) >> 32);
        if (others) {
            return at + count;
        }
    }
    return scan_digits(at, end, value);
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

REF__ALWAYS_INLINE bool scan_number_inline(const char *at, const char *end, Number *number) {
    *number = (Number){.start = at, .is_negative = at < end && *at == '-'};
    const char *first = at + number->is_negative;
    const char *whole_end = at = scan_digits(first, end, &number->digits);
    if (at == first || (*first == '0' && at > first + 1)) {
        number->end = first + (at > first);
        return false;
    }
    bool is_sound = true;
    if (at < end && *at == '.') {
        at = scan_many_digits(at + 1, end, &number->digits);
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

OUT_OF_LINE static bool scan_number(const char *at, const char *end, Number *number) {
    return scan_number_inline(at, end, number);
}

/* The floor of log2(10^exponent). */
static inline int binary_exponent(int exponent) {
    return ((exponent * 1741647 + (2000 << 19)) >> 19) - 2000;
}

/* strtod() needs a NUL, and the locale's decimal point, so it gets a copy that has no point. */
COLD static double magnitude_by_strtod(Number number) {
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
REF__ALWAYS_INLINE double magnitude_inline(const Number *number) {
    if (number->is_long || number->exponent < LOWEST_POWER || number->exponent > HIGHEST_POWER) {
        return magnitude_by_strtod(*number);
    }
    if (!number->digits) {
        return 0;
    }
    int zeros = __builtin_clzll(number->digits);
    Wide power = powers_of_ten[number->exponent - LOWEST_POWER];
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
    int biased = binary_exponent((int)number->exponent) - zeros + spare + 1075;
    if (biased < 0 || biased > 2045) {
        return magnitude_by_strtod(*number);
    }
    uint64_t bits = ((uint64_t)biased << 52) + (((product.high >> (spare - 1)) + 1) >> 1);
    double magnitude;
    memcpy(&magnitude, &bits, sizeof magnitude);
    return magnitude;
}

/* A plain `-0` is the integer 0. */
REF__ALWAYS_INLINE double double_of(const Number *number) {
    double magnitude = magnitude_inline(number);
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    bits |= (uint64_t)(number->is_negative & (!number->is_plain | (bits != 0))) << 63;
    memcpy(&magnitude, &bits, sizeof bits);
    return magnitude;
}

OUT_OF_LINE static double magnitude_of(const Number *number) {
    return magnitude_inline(number);
}

/* Writing. These may scribble on up to NUMBER_ROOM bytes, and give the end of the number. */

#define NUMBER_ROOM 48

/* A number below 10^8 as a word of eight digits from 0 to 9: it splits into fours, pairs, ones. */
static inline uint64_t eight_digits(uint64_t value) {
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t pairs = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (pairs * 103 >> 10) & 0x000F000F000F000F;
    return tens | (pairs - tens * 10) << 8;
}

static inline char *write_short(char *out, uint64_t value) {
    if (value < 10000) {
        uint64_t hundreds = value * 5243 >> 19;
        uint64_t pairs = hundreds | (value - hundreds * 100) << 16;
        uint64_t tens = (pairs * 103 >> 10) & 0x000F000F;
        int count = 1 + (value > 9) + (value > 99) + (value > 999);
        word_store(out, ((tens | (pairs - tens * 10) << 8) + EIGHT_ZEROS) >> (32 - 8 * count));
        return out + count;
    }
    uint64_t word = eight_digits(value);
    int zeros = __builtin_ctzll(word | UINT64_C(1) << 56) / 8;
    word_store(out, (word + EIGHT_ZEROS) >> (8 * zeros));
    return out + 8 - zeros;
}

static char *write_long(char *out, uint64_t value) {
    uint64_t first = value / 100000000;
    out = first < 100000000 ? write_short(out, first) : write_long(out, first);
    word_store(out, eight_digits(value % 100000000) + EIGHT_ZEROS);
    return out + 8;
}

static inline char *write_integer(char *out, uint64_t bits, bool is_signed) {
    bool is_negative = is_signed && bits > INT64_MAX;
    uint64_t magnitude = is_negative ? 0 - bits : bits;
    *out = '-';
    out += is_negative;
    return magnitude < 100000000 ? write_short(out, magnitude) : write_long(out, magnitude);
}

typedef struct Decimal {
    uint64_t digits;
    int exponent;
} Decimal;

/* The top word of the product, made odd if anything below it is lost. */
static inline uint64_t scale_to_odd(Wide power, uint64_t value) {
    Wide product = wide_product(power.high, value);
    uint64_t low = product.low + wide_product(power.low, value).high;
    return (product.high + (low < product.low)) | (low > 1);
}

/*
 * The fewest digits that round to `mantissa` times two to the `exponent`, by Giulietti's Schubfach.
 * At its scale, the rounding interval holds at most one multiple of ten, and at least one integer.
 */
REF__ALWAYS_INLINE Decimal shortest(uint64_t mantissa, int exponent, bool is_lopsided) {
    int scale = ((exponent * 631305 - (is_lopsided ? 261663 : 0) + (400 << 21)) >> 21) - 400;
    int shift = exponent + binary_exponent(-scale) + 1;
    Wide power = powers_of_ten[-scale - LOWEST_POWER];
    power.low += scale > 0 || scale < -55; /* rounds up those that are not exact */
    uint64_t is_odd = mantissa & 1;
    uint64_t lower = scale_to_odd(power, (4 * mantissa - 2 + is_lopsided) << shift) + is_odd;
    uint64_t exact = scale_to_odd(power, 4 * mantissa << shift);
    uint64_t upper = scale_to_odd(power, (4 * mantissa + 2) << shift) - is_odd;
    uint64_t below = exact / 4;
    uint64_t tens = below / 10 * 10;
    bool fits_tens = lower <= 4 * tens;
    bool fits_next_tens = 4 * tens + 40 <= upper;
    bool is_nearer_above = (exact & 3) + (below & 1) > 2;
    bool goes_up = (lower > 4 * below) | ((4 * below + 4 <= upper) & is_nearer_above);
    return (Decimal){fits_tens != fits_next_tens ? tens + (10U * fits_next_tens) : below + goes_up,
                     scale};
}

/* As `%.Ng` would, where N is `precision` or the number of digits, with `.0` after an integer. */
REF__ALWAYS_INLINE char *write_decimal(char *out, Decimal decimal, int precision) {
    int length = (64 - __builtin_clzll(decimal.digits)) * 1233 >> 12;
    length += decimal.digits >= small_powers[length];
    uint64_t all = decimal.digits * small_powers[17 - length];
    uint64_t middle = eight_digits(all / 100000000 % 100000000);
    uint64_t last = all % 100000000 ? eight_digits(all % 100000000) : 0;
    int count = last     ? 17 - (__builtin_clzll(last) / 8)
                : middle ? 9 - (__builtin_clzll(middle) / 8)
                         : 1;
    int point = length + decimal.exponent; /* how many digits stand before it */
    bool has_exponent = point < -3 || point > (count > precision ? count : precision);
    if (!has_exponent && point <= 0) {
        word_store(out, EIGHT_ZEROS ^ ('0' ^ '.') << 8);
        out += 2 - point;
    }
    *out = (char)('0' + (all / 10000000000000000));
    word_store(out + 1, middle + EIGHT_ZEROS);
    word_store(out + 9, last + EIGHT_ZEROS);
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
    return write_short(out + 2 + (exponent < 10), (uint64_t)exponent);
}

/* For the bits of a finite number, of which `width` are its fraction and `range` its exponent. */
REF__ALWAYS_INLINE char *write_binary(char *out, uint64_t bits, int width, int range,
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
    return write_decimal(out, shortest(mantissa, exponent, !fraction && biased > 1), precision);
}

OUT_OF_LINE static char *write_double(char *out, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return write_binary(out, bits, 52, 11, 15);
}

OUT_OF_LINE static char *write_float(char *out, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    /* Readers round to a double first, which tips the fewest digits of just this float over. */
    if ((bits & INT32_MAX) == 0x15AE43FD) {
        *out = '-';
        return write_decimal(out + (bits >> 31), (Decimal){703853069, -34}, 6);
    }
    return write_binary(out, bits, 23, 8, 6);
}
