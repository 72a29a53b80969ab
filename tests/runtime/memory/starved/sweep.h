/*
 * Runs a scenario again and again, making each of its allocations fail in turn: first that one
 * alone, then that one and all that follow. For cmocka programs of one source file.
 *
 *     static void append_a_child(void) {
 *         Node *node = node_create("root");
 *         sweep_begin();                                  // allocations may fail from here
 *         bool done = node_children_append(node, node_create("child"));
 *         bool starved = sweep_end();                     // to here; true if one did
 *         assert_true(done || starved);
 *     }
 *     ...
 *     assert_true(sweep(append_a_child) > 0);
 *
 * Each run starts with nothing allocated. After it the pools are drained, and nothing may be left.
 */
#ifndef SWEEP_H
#define SWEEP_H

#include "ref.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static struct {
    bool armed;
    bool keeps_failing;
    size_t first_failure; /* how many requests succeed before one fails */
    size_t requests;
    size_t refusals;
    size_t live_blocks;
    size_t wrong_sizes; /* calls whose `old_size` was not the block's size */
} sweep_state;

/* Whether the request now being made must fail. Any allocator may ask, to join the sweep. */
static inline bool sweep_refuses(void) {
    if (!sweep_state.armed) {
        return false;
    }
    size_t request = sweep_state.requests++;
    bool refuses = sweep_state.keeps_failing ? request >= sweep_state.first_failure
                                             : request == sweep_state.first_failure;
    sweep_state.refusals += refuses;
    return refuses;
}

static inline void sweep_begin(void) {
    sweep_state.armed = true;
}

/* Whether any request has failed in this run. */
static inline bool sweep_end(void) {
    sweep_state.armed = false;
    return sweep_state.refusals > 0;
}

typedef union SweepHeader {
    size_t size;
    max_align_t alignment;
} SweepHeader;

/* For ref_use_allocator(). To expose stale uses, a block always moves and is spoiled if freed. */
static inline void *sweep_reallocate(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    SweepHeader *fresh = NULL;
    if (new_size > 0) {
        if (sweep_refuses() || new_size > PTRDIFF_MAX / 2 ||
            !(fresh = malloc(sizeof *fresh + new_size))) {
            return NULL;
        }
        fresh->size = new_size;
        memset(fresh + 1, 0xA5, new_size);
        sweep_state.live_blocks++;
    }
    if (block) {
        SweepHeader *old = (SweepHeader *)block - 1;
        sweep_state.wrong_sizes += old->size != old_size;
        if (fresh) {
            memcpy(fresh + 1, block, old->size < new_size ? old->size : new_size);
        }
        memset(block, 0xDD, old->size);
        __asm__ volatile("" : : "r"(block) : "memory"); /* or the compiler drops the memset */
        free(old);
        sweep_state.live_blocks--;
    }
    return fresh ? fresh + 1 : NULL;
}

/* Whether the run reached the request that was to fail. */
static inline bool sweep_run(void (*scenario)(void), size_t first_failure, bool keeps_failing) {
    sweep_state.first_failure = first_failure;
    sweep_state.keeps_failing = keeps_failing;
    sweep_state.requests = sweep_state.refusals = 0;
    sweep_state.armed = false;
    size_t live_before = sweep_state.live_blocks;
    scenario();
    sweep_state.armed = false;
    ref_shutdown();
    if (sweep_state.live_blocks != live_before || sweep_state.wrong_sizes > 0) {
        fail_msg("failing request %zu%s: %zu blocks leaked, %zu wrong sizes", first_failure,
                 keeps_failing ? " and all after it" : "", sweep_state.live_blocks - live_before,
                 sweep_state.wrong_sizes);
    }
    return sweep_state.refusals > 0;
}

/* sweep(), for a program whose own allocator calls sweep_refuses() and counts `live_blocks`. */
static inline size_t sweep_current_allocator(void (*scenario)(void)) {
    size_t failure = 0;
    while (sweep_run(scenario, failure, false)) {
        sweep_run(scenario, failure, true);
        failure++;
    }
    return failure;
}

/* Gives the number of allocations that the scenario makes when none fails. */
static inline size_t sweep(void (*scenario)(void)) {
    ref_shutdown();
    assert_true(ref_use_allocator(sweep_reallocate, NULL));
    size_t allocations = sweep_current_allocator(scenario);
    assert_true(ref_use_allocator(NULL, NULL));
    return allocations;
}

#endif
