/*
 * What the runtime asks of a system. No other folder asks which system or compiler it has.
 *
 * Code outside ref.c has headers of its own. Public headers get compiler.h, with atomics.h,
 * counter.h and layout.h. Add-ons also use c_locale.h, files.h and words.h.
 */
#ifndef REF__PORT_H
#define REF__PORT_H

#include "features.h"

#include "compiler.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* Marks what one layer offers to others. It is static, unless a layer is compiled alone. */
#ifdef REF__LAYER_ALONE
#define INTERNAL
#else
#define INTERNAL __attribute__((__unused__)) static
#endif

#define OUT_OF_LINE __attribute__((__noinline__))

/* It runs too seldom for its speed to matter, so it is compiled to be small. */
#define SELDOM __attribute__((__cold__))

/* Locks */

/* Every lock, so that fork() can take them all. Whoever holds one may take only later ones. */
typedef enum Lock {
    LOCK_MODULES,
    LOCK_RECORDS,
    LOCK_WATCHES,
    LOCK_SERIALS,
    LOCK_ORPHANS,
    LOCK_CHUNKS,
    LOCK_BACKTRACES,
    LOCK_COUNT
} Lock;

/* They work at any time, even before main(). */
INTERNAL void port_lock(Lock lock);
INTERNAL void port_unlock(Lock lock);

/* Threads */

/* The first call runs `start`, and others wait for it. */
INTERNAL void port_once(void (*start)(void));

/*
 * Called once. A thread that then ends with a value calls `on_exit`, unless the runtime has been
 * unloaded. The end of the process calls nothing. A value outlasts the thread's own variables.
 */
INTERNAL void port_start(void (*on_exit)(void *value));
INTERNAL void *port_thread_value(void);
INTERNAL bool port_set_thread_value(void *value);

/*
 * `static PER_THREAD int x;` has a copy for each thread, and OWN(x) is this thread's.
 * DEFINE_THREAD answers REF__DECLARE_THREAD, with the members' first values.
 */
#if defined(_WIN32) && !defined(REF__ONE_THREAD)
INTERNAL void *port_own_copy(const void *variable);
#define PER_THREAD __attribute__((__section__(".tls$REF"), __used__))
#define OWN(variable) (*(__typeof__(variable) *)port_own_copy(&(variable)))
#define DEFINE_THREAD(Type, ...)                                                                   \
    static PER_THREAD Type first_thread = {__VA_ARGS__};                                           \
    Type *ref__own_thread(void) {                                                                  \
        return &OWN(first_thread);                                                                 \
    }                                                                                              \
    REF__DECLARE_THREAD(Type)
#else
#define PER_THREAD REF__THREAD_LOCAL
#define OWN(variable) (variable)
#define DEFINE_THREAD(Type, ...) REF__THREAD_LOCAL Type ref__thread = {__VA_ARGS__}
#endif

/* Entropy. Where there is none, the words stay as they were. */

INTERNAL void port_random(uint64_t *words, size_t count);

/*
 * Backtraces, for the checks alone. Where there are none, it finds 0 frames. A frame is printed as
 * a line of stderr.
 */

#ifndef REF_NO_DEBUG
#define MAX_BACKTRACE 11
INTERNAL int port_backtrace(void **frames, int capacity);
INTERNAL void port_print_frame(void *frame);
INTERNAL void port_free_backtrace_cache(void);

/*
 * Calls `tell` for each function at this address, the innermost of inlined ones first, with its
 * "file:line" or NULL. Returns false if it knows none. Only one thread at a time may use these two.
 */
typedef void (*PortSymbol)(const char *function, const char *place, void *context);
INTERNAL bool port_symbolize(void *frame, PortSymbol tell, void *context);
INTERNAL void port_symbolize_end(void);
#endif

/* Pages. Discarded ones can still be written, and what they held is lost. */

#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32) || defined(__wasm__)
#define HAS_ROOM_FOR_SLABS true
#else /* they are cut from blocks of 1 MiB, which bare metal seldom has */
#define HAS_ROOM_FOR_SLABS false
#endif

INTERNAL void port_discard(void *start, size_t size);
/* Must come before pages that may have been discarded are used again, or freed. */
INTERNAL void port_reuse(void *start, size_t size);
INTERNAL void port_trim_malloc(void);

/* Sanitizers of memory, and Valgrind's Memcheck. They report any use of forbidden memory. */

INTERNAL bool port_under_sanitizer(void);
INTERNAL bool port_under_memcheck(void);
INTERNAL void port_forbid(void *start, size_t size);
INTERNAL void port_allow(void *start, size_t size);

/* Arithmetic */

#define IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* An unsigned number of 1, 2, 4 or 8 bytes, at any address. */
static inline uint64_t load_bits(const void *slot, size_t size) {
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    switch (size) {
    case sizeof eight:
        memcpy(&eight, slot, sizeof eight);
        return eight;
    case sizeof four:
        memcpy(&four, slot, sizeof four);
        return four;
    case sizeof two:
        memcpy(&two, slot, sizeof two);
        return two;
    default:
        return *(const uint8_t *)slot;
    }
}

/* The two halves of the 128-bit product, folded together. Without such a type, nearly that. */
static inline uint64_t fold_product(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    uint64_t high =
        (a >> 32) * (b >> 32) + ((a >> 32) * (uint32_t)b >> 32) + ((uint32_t)a * (b >> 32) >> 32);
    return a * b ^ high;
#endif
}

#endif
