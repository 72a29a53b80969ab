/* What programs do all day. Each program links main.c with one way of doing these tasks. */
#ifndef BENCH_TASKS_H
#define BENCH_TASKS_H

#include "contender.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { TREE_WIDTH = 4, RECORD_SCORES = 4, LISTENERS = 10, VALUE_KINDS = 4 };

typedef struct {
    const char *name;
    void (*set_up)(size_t size);
    /* Deals with `size` things, and gives how many of them came out right. */
    size_t (*round)(size_t size);
} Task;

/* Ends with zeros. */
extern const Task tasks[];

/* What the node or the record of this number holds. The name lasts until the next call. */
const char *name_of(size_t number);
float x_of(size_t number);
float y_of(size_t number);

/* Distinct keys, in an order that depends on the seed. A key's value is its negative. */
const int64_t *keys_of(size_t count, uint64_t seed);

#ifdef __cplusplus
}
#endif

#endif
