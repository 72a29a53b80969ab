/* What `create` and `clone` hand over, and when it dies. */
#ifndef REF__TESTING_CHECK_LIFETIME_H
#define REF__TESTING_CHECK_LIFETIME_H

#include "walk_graph.h"

static void *ref__cloned(void *copy) {
    if (!copy && ref_last_error() == REF_ERROR_HOOK) {
        ref__skip(ref__run.test.type_name,
                  "a clone hook refuses the test's values; give the fields an `example`");
    }
    if (!copy) {
        ref__fail_test("%s: the clone failed, though no hook refused it", ref__run.test.type_name);
    }
    return copy;
}

static void ref__expect_held_only_by_current_pool(void *object) {
    const Ref__Tracked *tracked = ref__track(object);
    if (ref_count(tracked->object) != 1) {
        ref__fail_test("%s: a new object has a count of %" PRIu32 ", not 1", tracked->name,
                       ref_count(tracked->object));
    }
    if (!ref_pool_contains(ref_pool_current(), tracked->object)) {
        ref__fail_test("%s: a new object is not in the current pool", tracked->name);
    }
}

static void ref__expect_death_when_pool_is_cleared(void *object) {
    const Ref__Tracked *tracked = ref__walk(object).objects.items[0]; /* to name what leaks */
    ref_pool_clear(ref_pool_current());
    if (!ref__is_dead(tracked)) {
        ref__fail_test("%s: it is still alive after its pool was cleared", tracked->name);
    }
}

static void ref__expect_clone_to_be_refused(void *object) {
    if (ref_clone((Ref *)object) || ref_last_error() != REF_ERROR_ARGUMENT) {
        ref__fail_test("%s has `clonable: false`, but ref_clone() does not refuse it",
                       ref__run.test.type_name);
    }
}

#endif
