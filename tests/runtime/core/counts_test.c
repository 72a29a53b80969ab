/* Retain, release and autorelease. */
#include "testing.h"

TEST(a_count_starts_at_one_and_follows_retain_and_release) {
    Probe *probe = probe_new("a");
    assert_count(probe, 1);
    assert_ptr_equal(ref_retain(probe), probe);
    assert_count(probe, 2);
    ref_release(probe);
    assert_count(probe, 1);
    assert_notes("");
    ref_release(probe);
    assert_notes("a");
}

static Probe *global;

static void expect_no_global(Probe *dying) {
    (void)dying;
    assert_null(global);
}

TEST(clear_empties_the_variable_before_it_releases) {
    Probe **variables[] = {&global}, ***next = variables;
    global = probe_new("a");
    probe_set_action(global, expect_no_global);
    ref_clear(*next++);
    assert_ptr_equal(next, variables + 1);
    ref_clear(&global);
    assert_notes("a");
}

static Probe *one_of_two(bool hands_on) {
    REF_AUTO Probe *first = probe_new("first");
    REF_AUTO Probe *const second = probe_new("second");
    REF_AUTO Probe *none = NULL;
    return hands_on ? ref_steal(&first) : NULL;
}

TEST(an_auto_variable_is_released_unless_it_was_stolen) {
    assert_null(one_of_two(false));
    assert_notes("second first");
    Probe *kept = one_of_two(true);
    assert_notes("second");
    assert_count(kept, 1);
    ref_release(kept);
}

TEST(create_and_clone_are_autoreleased) {
    Probe *created = probe_create("a");
    Probe *all[] = {created, probe_clone(created), ref_clone(created)};
    for (size_t i = 0; i < LENGTH(all); i++) {
        assert_count(all[i], 1);
        assert_true(ref_pool_contains(ref_pool_current(), all[i]));
    }
    end_frame();
    assert_notes("a a a");
}

TEST(new_and_new_clone_are_owned) {
    Probe *made = probe_new("a");
    Probe *copy = probe_new_clone(made);
    assert_int_equal(ref_pool_count(ref_pool_current()), 0);
    assert_count(copy, 1);
    ref_release(made);
    ref_release(copy);
    assert_notes("a a");
}

TEST(a_retained_object_outlives_the_frame) {
    Probe *kept = ref_retain(probe_create("kept"));
    probe_create("dropped");
    end_frame();
    assert_notes("dropped");
    assert_count(kept, 1);
    assert_ptr_equal(ref_autorelease(kept), kept);
    assert_count(kept, 1);
    end_frame();
    assert_notes("kept");
}

static void never_called(Ref *object, void *context) {
    fail_msg("called with %p and %p", (void *)object, context);
}

TEST(every_macro_accepts_null) {
    Probe *none = NULL;
    RefPool pool = ref_pool_current();
    assert_null(REF(none));
    assert_null(ref_retain(none));
    ref_release(none);
    assert_null(ref_autorelease(none));
    assert_null(ref_pool_add(pool, none));
    assert_int_equal(ref_pool_count(pool), 0);
    assert_count(none, 0);
    assert_null(ref_clone(none));
    assert_null(probe_clone(none));
    assert_null(probe_new_clone(none));
    assert_true(ref_equal(none, none));
    assert_int_equal(ref_hash(none), ref_hash(none));
    ref_each_child(none, never_called, NULL);
    assert_null(ref_class_of(none));
    assert_false(ref_is_a(none, probe_class()));
    assert_int_equal(ref_id(none), 0);
    assert_false(ref_watch(none, never_called, NULL));
    assert_false(ref_unwatch(none, never_called, NULL));
    assert_false(ref_share(none));
    assert_false(ref_pool_contains(pool, none));
    assert_false(ref_is_in_pools(none));
    assert_null(ref_pool_pop_keeping(ref_pool_push("inner"), none));
    assert_string_equal(ref_pool_name(ref_pool_current()), "default");
}

/* Half a billion retains would take too long. */
static void force_count(Probe *probe, uint32_t count) {
    REF(probe)->ref__count = (REF(probe)->ref__count & (REF__SHARED | REF__CHECKED)) | count;
}

static void check_saturation(Probe *probe) {
    force_count(probe, REF__SATURATED - 2);
    ref_retain(probe);
    assert_count(probe, REF__SATURATED - 1);
    ref_release(probe);
    assert_count(probe, REF__SATURATED - 2);
    for (int i = 0; i < 5; i++) {
        ref_retain(probe);
    }
    assert_count(probe, UINT32_MAX);
    for (int i = 0; i < 10; i++) {
        ref_release(probe);
        assert_ptr_equal(ref_autorelease(probe), probe);
    }
    end_frame();
    assert_count(probe, UINT32_MAX);

    RefWeak weak = {0};
    assert_true(ref_weak_set(&weak, probe));
    assert_ptr_equal(ref_weak_get(&weak), probe);
    ref_weak_clear(&weak);
    assert_count(ref_clone(probe), 1);
    end_frame();
    assert_notes("a");
    force_count(probe, 1);
    ref_release(probe);
}

TEST(a_saturated_count_never_falls) {
    check_saturation(probe_new("a"));
}

TEST(a_saturated_shared_count_never_falls) {
    Probe *probe = probe_new("a");
    assert_true(ref_share(probe));
    check_saturation(probe);
}

static void try_to_resurrect(Probe *self) {
    RefWeak weak = {0};
    assert_count(self, 0);
    ref_retain(self);
    assert_count(self, 0);
    ref_release(self);
    ref_release(self);
    assert_refused(ref_autorelease(self));
    assert_refused(ref_pool_add(ref_pool_current(), self));
    assert_refused(ref_weak_set(&weak, self));
    assert_null(ref_weak_get(&weak));
    assert_null(ref_pool_pop_keeping(ref_pool_push("inner"), self));
    assert_false(ref_is_in_pools(self));
}

TEST(nothing_is_resurrected) {
    ref_release(dying_does(probe_new("a"), try_to_resurrect));
    Probe *shared = dying_does(probe_new("b"), try_to_resurrect);
    assert_true(ref_share(shared));
    ref_release(shared);
    end_frame();
    assert_notes("a b");
}

static void release_another(Probe *self) {
    ref_release(probe_new("inner"));
    assert_string_equal(probe_get_name(self), "outer");
}

TEST(the_outermost_release_finishes_every_death) {
    ref_release(dying_does(probe_new("outer"), release_another));
    assert_notes("outer inner");
}
