/* Runs a test's body, cleans up after it, and looks for what it leaked. */
#ifndef REF__TESTING_RUNNER_H
#define REF__TESTING_RUNNER_H

#include "graph_samples.h"

/* The tests' weak references would keep the blocks of dead objects, which would look like leaks. */
static void ref__release_everything(void) {
    ref__break_cycles();
    ref__release_weak_targets();
    ref_pool_pop(ref__run.pool);
    ref_pool_clear(ref_pool_current());
    for (size_t i = 0; i < ref__run.tracked.count; i++) {
        Ref__Tracked *tracked = ref__run.tracked.items[i];
        if (ref__is_dead(tracked)) {
            ref_weak_clear(&tracked->weak);
        }
    }
    ref__run.finished = true;
    ref_shutdown();
}

/*
 * Objects that outlived the last run stay tracked, so that no later one takes them for its own. If
 * it failed or crashed they may be corrupt, so they are never destroyed.
 */
static void ref__start_run(const Ref__Test *test) {
    Ref__Run last = ref__run;
    ref__run = (Ref__Run){.test = *test};
    ref__run_number++;
    ref__heap.failing = false;
    ref__heap.paused = 0;
    memset(&ref__readings, 0, sizeof ref__readings);
    for (size_t i = 0; i < last.tracked.count; i++) {
        Ref__Tracked *tracked = last.tracked.items[i];
        if (!ref__is_dead(tracked)) {
            ref_retain(last.finished ? NULL : tracked->object);
            ref__track(tracked->object)->from_earlier_run = true;
        }
        ref_weak_clear(&tracked->weak);
    }
    for (Ref__Scratch *block; (block = last.scratch);) {
        last.scratch = block->next;
        free(block);
    }
    ref_shutdown();
}

static void ref__skip(const char *type_name, const char *reason) {
    printf("%s is skipped: %s\n", type_name, reason);
    ref__release_everything();
    ref__framework_skip();
}

/* Names the survivor that keeps the others alive, if the test has met it. */
static _Noreturn void ref__fail_for_leak(size_t blocks) {
    for (size_t i = 0; i < ref__run.tracked.count; i++) {
        const Ref__Tracked *survivor = ref__run.tracked.items[i];
        if (ref__is_dead(survivor) || survivor->from_earlier_run) {
            continue;
        }
        if (!survivor->holder) {
            ref__fail_test("%s: a reference to a %s has leaked", ref__run.test.type_name,
                           survivor->name);
        }
        if (ref__is_dead(survivor->holder)) {
            ref__fail_test("%s.%s: a reference to the %s that it held has leaked",
                           survivor->holder->name, survivor->holding_field, survivor->name);
        }
    }
    ref__check_contexts(true);
    ref__fail_test("%s: memory has leaked (blocks: %lu)", ref__run.test.type_name,
                   (unsigned long)blocks);
}

/* Returns the number of blocks that the body left allocated. */
static size_t ref__run_once(const Ref__Test *test) {
    ref__start_run(test);
    size_t blocks = ref__heap.blocks;
    ref__run.pool = ref_pool_push("test");
    test->body();
    ref__release_everything();
    ref__check_contexts(false);
    return ref__heap.blocks > blocks ? ref__heap.blocks - blocks : 0;
}

/* A hook may set up something lasting on first use, so only what happens twice is a leak. */
static void ref__run_test(void **state) {
    size_t leaked = ref__run_once(*state) ? ref__run_once(*state) : 0;
    if (leaked) {
        ref__fail_for_leak(leaked);
    }
}

static void ref__start_testing(Ref__TestType **types) {
    ref__describe(types);
    ref__heap.installed = ref_use_allocator(ref__heap_reallocate, NULL);
}

#endif
