/* Destroy hooks that use the pools while one is being cleared. */
#include "testing.h"

static RefPool outer, frame;

/* A frame in which the hook runs between the deaths of "newer" and "older". */
static void fill(ProbeAction action) {
    outer = ref_pool_push("outer");
    probe_create("below");
    frame = ref_pool_push("frame");
    probe_create("older");
    dying_does(probe_create("hook"), action);
    probe_create("newer");
}

static void check(ProbeAction action, const char *deaths) {
    fill(action);
    ref_pool_clear(frame);
    assert_notes(deaths);
    assert_int_equal(ref_pool_count(frame), 0);
    assert_false(ref_pool_is_clearing(frame));
    assert_string_equal(ref_pool_name(ref_pool_current()), "frame");
    ref_pool_pop(outer);
    take_notes();

    fill(action);
    ref_pool_pop(frame);
    assert_notes(deaths);
    assert_string_equal(ref_pool_name(ref_pool_current()), "outer");
}

static void autorelease_more(Probe *self) {
    assert_false(ref_is_in_pools(self));
    assert_true(ref_pool_is_clearing(frame));
    assert_false(ref_pool_is_clearing(outer));
    probe_create("late");
    for (int i = 0; i < 10000; i++) {
        ref_integer_create(i);
    }
}

TEST(what_is_autoreleased_during_a_clear_is_released_by_it) {
    check(autorelease_more, "newer hook late older");
}

static void use_a_scope(Probe *self) {
    (void)self;
    REF_POOL_SCOPE("hook");
    assert_false(ref_pool_is_clearing(ref_pool_current()));
    probe_create("late");
}

TEST(a_hook_may_use_a_pool_of_its_own) {
    check(use_a_scope, "newer hook late older");
}

static void leave_pools_open(Probe *self) {
    (void)self;
    for (int i = 0; i < 100; i++) {
        ref_pool_push("forgotten");
    }
    probe_create("late");
}

TEST(pools_that_a_hook_leaves_open_are_popped) {
    fill(leave_pools_open);
    ref_pool_clear(frame);
    const char *deaths = take_notes();
    assert_true(strstr(deaths, "late") && strstr(deaths, "older"));
    assert_string_equal(ref_pool_name(ref_pool_current()), "frame");
}

static void clear_the_frame(Probe *self) {
    (void)self;
    ref_pool_clear(frame);
    assert_int_equal(ref_pool_count(frame), 0);
    assert_true(ref_pool_is_clearing(frame));
    probe_create("late");
}

TEST(a_hook_may_clear_the_pool_that_is_clearing) {
    check(clear_the_frame, "newer hook older late");
}

static void add_below(Probe *self) {
    (void)self;
    ref_pool_add(outer, probe_new("late"));
}

TEST(a_hook_may_add_to_a_pool_below) {
    check(add_below, "newer hook older");
    ref_pool_pop(outer);
    assert_notes("late below");
}

static void replace_the_frame(Probe *self) {
    (void)self;
    ref_pool_pop(frame);
    ref_pool_push("successor");
    probe_create("late");
}

TEST(a_hook_may_pop_the_pool_that_is_clearing) {
    fill(replace_the_frame);
    ref_pool_clear(frame);
    assert_notes("newer hook older");
    assert_null(ref_pool_name(frame));
    assert_string_equal(ref_pool_name(ref_pool_current()), "successor");
    assert_false(ref_pool_is_clearing(ref_pool_current()));
    ref_pool_pop(outer);
    assert_notes("late below");
}

static void pop_outer(Probe *self) {
    (void)self;
    ref_pool_pop(outer);
}

TEST(a_hook_may_pop_a_pool_below) {
    fill(pop_outer);
    ref_pool_pop(frame);
    assert_int_equal(strlen(take_notes()), strlen("newer hook older below"));
    assert_string_equal(ref_pool_name(ref_pool_current()), "default");
}

static void shut_down(Probe *self) {
    (void)self;
    ref_shutdown();
}

TEST(shutdown_releases_what_its_own_hooks_autorelease) {
    fill(autorelease_more);
    ref_shutdown();
    assert_notes("newer hook late older below");
}

TEST(a_hook_may_shut_down) {
    if (strcmp(getenv("REF_DEBUG"), "1") != 0) { /* or it lists the objects still dying */
        fill(shut_down);
        ref_pool_clear(frame);
        assert_int_equal(strlen(take_notes()), strlen("newer hook older below"));
        assert_int_equal(ref_integer_get_value(ref_integer_create(3)), 3);
    }
}
