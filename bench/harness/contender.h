/* What a contender gives the harness. Each program links exactly one contender.
 *
 * Every timed loop is inside the contender, so it is compiled as its users' code would be, and a
 * round costs one indirect call. A contender leaves NULL what it has no way to do. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The largest handle that a contender keeps in a slot: a std::shared_ptr. */
enum { SLOT_SIZE = 2 * sizeof(void *) };

/* Each call creates `count` objects that live to the end of the frame, then ends the frame. */
typedef struct {
    /* Returns the sum of the values, which are 0 to count - 1. */
    uint64_t (*integers)(size_t count);
    /* Each copies the NUL-terminated `text`. Returns the sum of their bytes at index `probe`. */
    uint64_t (*strings)(size_t count, const char *text, size_t probe);
} FrameOperations;

/* Integers that outlive a frame. `slots` has room for `count` handles of the contender's type. */
typedef struct {
    void (*create)(void *slots, size_t count);
    /* Retains them all, then releases them all. */
    void (*retain_release)(void *slots, size_t count);
    uint64_t (*sum)(void *slots, size_t count);
    void (*destroy)(void *slots, size_t count);
} HeldOperations;

typedef struct {
    const char *name;
    float x, y;
    size_t child_count;
} NodeView;

typedef struct {
    void *(*create)(const char *name, float x, float y);
    /* The parent takes over the caller's reference to the child. */
    void (*adopt)(void *parent, void *child);
    void *(*clone)(void *node);
    void (*destroy)(void *node);
    NodeView (*view)(void *node);
    void *(*child)(void *node, size_t index);
} NodeOperations;

/* NUL-terminated, and short enough for std::string to keep inline. */
typedef struct {
    char text[16];
} Key;

/* The same keys in three orders. */
typedef struct {
    const Key *puts, *gets, *removes;
    size_t count;
} MapScript;

/* Makes a map that copies its keys, puts key i with value i, gets each key, removes each key and
 * destroys the map. Returns the sum of the values got, plus one for each key removed. */
typedef uint64_t MapOperation(const MapScript *script);

typedef struct {
    FrameOperations frame;
    HeldOperations held;
    NodeOperations node;
    MapOperation *map;
} Contender;

extern const Contender contender;

/* Asks the allocator to hand its free memory back to the system. */
void trim_allocator(void);

/* Makes the compiler finish its stores to all that `memory` reaches, so that it cannot cancel a
 * retain against a release or a malloc against a free. It emits no instruction. */
static inline void observe(const void *memory) {
    __asm__ volatile("" : : "r"(memory) : "memory");
}

#ifdef __cplusplus
}
#endif

#endif
