/* What the parts of the harness share. Figures go to stdout, one "name value" on each line. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "contender.h"

#include <stdbool.h>

enum { EXIT_USAGE = 2, EXIT_NOT_OFFERED = 3 };

typedef struct {
    size_t size;   /* objects in a round; for JSON, bytes */
    size_t rounds; /* run exactly this many, for a profiler; 0 searches for the best time */
} Request;

typedef void Workload(Request request);
typedef void Round(void *state);

Workload integer_frames, integer_frames_on_two_threads, short_string_frames, long_string_frames;
Workload retain_and_release, resident_memory;
Workload clone_tree, clone_tree_on_fragmented_heap, clone_chain;
Workload fill_and_empty_map;

/* Reports the least thread CPU time that one round takes. Warming up is the caller's job. */
void measure(Request request, Round *round, void *state);

/* The same for rounds that take a millisecond or more, with an untimed `tidy` after each. */
void measure_without_tidying(Request request, Round *round, Round *tidy, void *state);

/* Reports the least wall time that one round takes while another thread runs rounds too. */
void measure_on_two_threads(Round *round, void *state);

/* Ends the program with EXIT_NOT_OFFERED unless the contender has the operation. */
void require_operation(bool offered);

/* Ends the program with a failure unless the condition holds. */
void check(bool condition, const char *expectation);

/* Zeroed memory, or the end of the program. */
void *allocate(size_t count, size_t size);

/* The numbers 0 to count - 1, in a random order that depends only on the seed. */
size_t *shuffled_indices(size_t count, uint64_t seed);

/* 0 + 1 + ... + (count - 1) */
uint64_t sum_below(size_t count);

#endif
