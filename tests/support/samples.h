/*
 * Numbered samples of every kind of item, so that one test can run for all of them.
 *
 * For a kind K, `K_item` is the type that accessors must take and give, `K_sample(n)` is a value
 * for n from 1 to 100, and `K_number(item)` gives n back. Zero and NULL have the number 0.
 */
#ifndef SAMPLES_H
#define SAMPLES_H

#include "testing.h"

#include "items.h"

typedef enum Holding { PLAIN, TEXT, STRONG, OPTIONAL, WEAK } Holding;

/* clang-format off */
#define INTEGER_KINDS(X) \
    X(int8, PLAIN) X(uint8, PLAIN) X(int16, PLAIN) X(uint16, PLAIN) \
    X(int32, PLAIN) X(uint32, PLAIN) X(int64, PLAIN) X(uint64, PLAIN) X(level, PLAIN)
#define OTHER_PLAIN_KINDS(X) X(float, PLAIN) X(double, PLAIN) X(rgb, PLAIN) X(padded, PLAIN)
#define PLAIN_KINDS(X) INTEGER_KINDS(X) OTHER_PLAIN_KINDS(X)
#define STRING_KINDS(X) X(brief, TEXT) X(wordy, TEXT)
#define OBJECT_KINDS(X) X(probe, STRONG) X(any, STRONG)
#define NULLABLE_KINDS(X) X(maybe, OPTIONAL) X(weak, WEAK)
/* clang-format on */

/* The number is in the highest byte, so an item that is cut to a narrower type loses it. */
#define NUMBER_KIND(kind, Type, unit)                                                              \
    typedef Type kind##_item;                                                                      \
    static inline Type kind##_sample(int n) {                                                      \
        return (Type)((Type)n * (unit));                                                           \
    }                                                                                              \
    static inline int kind##_number(Type item) {                                                   \
        return (int)(item / (unit));                                                               \
    }

NUMBER_KIND(int8, int8_t, -1)
NUMBER_KIND(uint8, uint8_t, 2)
NUMBER_KIND(int16, int16_t, -256)
NUMBER_KIND(uint16, uint16_t, 512)
NUMBER_KIND(int32, int32_t, -(1 << 24))
NUMBER_KIND(uint32, uint32_t, UINT32_C(1) << 25)
NUMBER_KIND(int64, int64_t, -(INT64_C(1) << 56))
NUMBER_KIND(uint64, uint64_t, UINT64_C(1) << 57)
NUMBER_KIND(float, float, 0x1p-20F)
NUMBER_KIND(double, double, 0x1p-500)

typedef Level level_item;
static inline Level level_sample(int n) {
    return (Level)-n;
}
static inline int level_number(Level item) {
    return -(int)item;
}

typedef Rgb rgb_item;
Rgb rgb_sample(int n);
int rgb_number(Rgb item);

/* Its padding differs from call to call. */
typedef Padded padded_item;
Padded padded_sample(int n);
int padded_number(Padded item);

/* Text is stored inline, or not. Each sample is overwritten by the next of its kind. */
typedef const char *brief_item, *wordy_item;
const char *brief_sample(int n);
const char *wordy_sample(int n);
int brief_number(const char *item);
int wordy_number(const char *item);

typedef RefBytes bytes_item;
RefBytes bytes_sample(int n);
int bytes_number(RefBytes item);

/* A probe named after its number: autoreleased at first, and the same one while it lives. */
typedef Probe *probe_item, *maybe_item, *weak_item;
Probe *probe_sample(int n);
int probe_number(const Probe *item);
#define maybe_sample probe_sample
#define maybe_number probe_number
#define weak_sample probe_sample
#define weak_number probe_number

typedef Ref *any_item;
#define any_sample(n) REF(probe_sample(n))
#define any_number(item) probe_number(probe_cast(item))

/* Apart from the pool, `holders` references hold sample `n`; or none, if the kind takes none. */
#define assert_holders(holding, n, holders)                                                        \
    assert_count(probe_sample(n), 1 + ((holding) == STRONG || (holding) == OPTIONAL ? holders : 0))

#endif
