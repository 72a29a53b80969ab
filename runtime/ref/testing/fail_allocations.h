/*
 * Makes each allocation fail in turn. The run's leak check then covers every way out.
 *
 * That takes quadratic time, so past a limit it fails only ever sparser ones. The limit is low at
 * the top of a long chain of objects, whose lower links have tests of their own.
 */
#ifndef REF__TESTING_FAIL_ALLOCATIONS_H
#define REF__TESTING_FAIL_ALLOCATIONS_H

#include "samples.h"
#include "walk_graph.h"

enum { REF__MOST_FAILURES = 2048, REF__MOST_FAILURES_IN_A_CHAIN = 64 };

/* Stops the failures, and tells whether there was one. */
static bool ref__stop_failing(void) {
    ref__heap.failing = false;
    return ref__heap.requests > ref__heap.first_failure;
}

static void ref__expect_memory_error(const char *call) {
    RefError error = ref_last_error();
    if (error != REF_ERROR_MEMORY && error != REF_ERROR_HOOK) {
        ref__fail_test("%s: when allocation %lu fails, %s does not report it in ref_last_error()",
                       ref__run.test.type_name, (unsigned long)ref__heap.first_failure + 1, call);
    }
}

static void ref__fail_each_allocation(void (*trial)(void *subject), void *subject) {
    if (!ref__heap.installed) {
        ref__skip(ref__run.test.type_name,
                  "objects were made before main(), so allocations cannot be "
                  "made to fail, nor leaks counted");
    }
    size_t limit =
        ref__run.nesting > REF__HORIZON ? REF__MOST_FAILURES_IN_A_CHAIN : REF__MOST_FAILURES;
    bool failed = true;
    for (size_t failure = 0; failed; failure += failure < limit ? 1 : failure) {
        for (int keeps_failing = 0; keeps_failing < 2 && failed; keeps_failing++) {
            RefPool pool = ref_pool_push("trial");
            ref__heap.first_failure = failure;
            ref__heap.keeps_failing = keeps_failing;
            ref__heap.requests = 0;
            ref__heap.failing = true;
            trial(subject);
            failed = ref__stop_failing();
            ref_pool_pop(pool);
        }
    }
}

static void ref__create_and_fill_trial(void *subject) {
    Ref__TestType *type = subject;
    ref__run.values = 0; /* the values that the init hooks have accepted */
    ref__start_build(REF__BUILD_BARE);
    Ref *object = ref__call_create(type, type->attempt);
    if (!object) {
        if (!ref__filling.lacking) {
            ref__expect_memory_error("create");
        }
        return;
    }
    Ref__Tracked *owner = ref__track(object);
    const Ref__TestField *field;
    for (size_t f = 0; (field = ref__nth_field(type, f)); f++) {
        if (!field->required && ref__may_fill(owner, field)) {
            ref__store(owner, field, 0);
        }
    }
}

static void ref__fail_allocations_of_create(Ref__TestType *type) {
    ref__start_build(REF__BUILD_BARE);
    ref__built_or_skip(type, ref__try_create(type));
    ref__fail_each_allocation(ref__create_and_fill_trial, type);
}

static void ref__clone_trial(void *source) {
    Ref *copy = ref_clone((Ref *)source);
    if (ref__stop_failing() && !copy) {
        ref__expect_memory_error("clone");
    } else {
        ref__expect_faithful_clone(copy, source);
    }
}

static void ref__fail_allocations_of_clone(void *source) {
    ref__fail_each_allocation(ref__clone_trial, source);
}

static void ref__copy_trial(void *source) {
    Ref *copy = ref_copy((Ref *)source);
    if (ref__stop_failing() && !copy) {
        ref__expect_memory_error("ref_copy()");
    } else {
        ref__expect_shallow_copy(copy, source);
    }
}

static void ref__fail_allocations_of_copy(void *source) {
    ref__fail_each_allocation(ref__copy_trial, source);
}

#endif
