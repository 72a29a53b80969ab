/* From a real to its text: exact, in any locale, and under -ffast-math. Include inspect.h. */
#ifndef REF__INSPECT_NUMBER_H
#define REF__INSPECT_NUMBER_H

#include "../port/compiler.h"

#include <string.h>

/* These look at the bits, since -ffast-math lets a compiler assume that every real is finite. */

#define REF__INFINITY_BITS (UINT64_C(0x7FF) << 52)

static inline uint64_t ref__magnitude_bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    __asm__("" : "+r"(bits)); /* or Clang sees what is being asked, and assumes the answer */
    return bits & INT64_MAX;
}

static inline bool ref__real_is_finite(double number) {
    return ref__magnitude_bits(number) < REF__INFINITY_BITS;
}

static inline bool ref__real_is_nan(double number) {
    return ref__magnitude_bits(number) > REF__INFINITY_BITS;
}

/* The writers may change this many bytes. Each returns the end of the number, and adds no NUL. */
#define REF__NUMBER_ROOM 48

/* The fewest digits that read back as a finite number, always with a fraction or an exponent. */
char *ref__write_double(char *out, double number);
char *ref__write_float(char *out, float number);

/* A real for people, with a NUL: "1" rather than "1.0", and "nan", "inf" or "-inf". */
void ref__format_real(char text[REF__NUMBER_ROOM], double number, bool is_float);

/* What a reader of numbers needs too */

#define REF__LOWEST_POWER (-326)
#define REF__HIGHEST_POWER 324

/* The first 128 bits of a power of ten, rounded down. */
typedef struct Ref__Power {
    uint64_t high;
    uint64_t low;
} Ref__Power;

extern const Ref__Power ref__powers_of_ten[REF__HIGHEST_POWER - REF__LOWEST_POWER + 1];
extern const uint64_t ref__small_powers[18];

/* The floor of log2(10^exponent). */
static inline int ref__binary_exponent(int exponent) {
    return ((exponent * 1741647 + (2000 << 19)) >> 19) - 2000;
}

#endif
