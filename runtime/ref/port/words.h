/* Several bytes at a time: blocks of 16, words of 8, and the product of two words. */
#ifndef REF__PORT_WORDS_H
#define REF__PORT_WORDS_H

#include <stdint.h>
#include <string.h>

/* In these two, the byte that comes first in memory is the lowest. */

static inline uint64_t word_load(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

static inline void word_store(void *bytes, uint64_t word) {
    word = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
    memcpy(bytes, &word, sizeof word);
}

typedef struct Wide {
    uint64_t high;
    uint64_t low;
} Wide;

static inline Wide wide_product(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __uint128_t product = (__uint128_t)a * b;
    return (Wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t lower = (a >> 32) * (uint32_t)b + ((uint64_t)(uint32_t)a * (uint32_t)b >> 32);
    uint64_t upper = (uint32_t)a * (b >> 32) + (uint32_t)lower;
    return (Wide){((a >> 32) * (b >> 32)) + (lower >> 32) + (upper >> 32), a * b};
#endif
}

/*
 * Sixteen signed bytes at any address. An operator applies to each, and a comparison gives -1 or 0.
 * Functions take them by address, as some processors have no registers to pass them in.
 */
typedef signed char Block __attribute__((__vector_size__(16), __aligned__(1), __may_alias__));

#define BLOCK_AT(bytes) (*(const Block *)(const void *)(bytes))

/* The sign bits, with the first byte's lowest. */
#define BLOCK_BITS(block) block_bits((const Block[]){(Block)(block)})

#ifdef __SSE2__
#include <emmintrin.h>

static inline unsigned block_bits(const Block *block) {
    return (unsigned)_mm_movemask_epi8((__m128i)*block);
}
#else
static inline unsigned block_bits(const Block *block) {
    const uint64_t signs = 0x8080808080808080;
    const uint64_t gather = 0x0002040810204081;
    uint64_t first = (word_load(block) & signs) * gather >> 56;
    uint64_t second = (word_load((const char *)block + 8) & signs) * gather >> 56;
    return (unsigned)(first | second << 8);
}
#endif

#endif
