/* RefWeak. */
#include "testing.h"

static RefWeak weak;

TEST(a_weak_reference_reads_its_target_until_it_dies) {
    assert_null(ref_weak_get(&weak));
    ref_weak_clear(&weak);
    Probe *probe = probe_new("a");
    assert_true(ref_weak_set(&weak, probe));
    assert_true(ref_weak_set(&weak, probe));
    assert_ptr_equal(ref_weak_get(&weak), probe);
    assert_count(probe, 1);
    ref_release(probe);
    assert_notes("a");
    probe_create("may take its place");
    assert_null(ref_weak_get(&weak));
    ref_weak_clear(&weak);
    ref_weak_clear(&weak);
}

TEST(setting_again_forgets_the_old_target) {
    Probe *first = probe_new("a");
    Probe *second = probe_new("b");
    ref_weak_set(&weak, first);
    ref_weak_set(&weak, second);
    ref_release(first);
    assert_ptr_equal(ref_weak_get(&weak), second);
    ref_release(second);
    Probe *third = probe_create("c");
    assert_true(ref_weak_set(&weak, third));
    assert_ptr_equal(ref_weak_get(&weak), third);
    assert_true(ref_weak_set(&weak, (Probe *)NULL));
    assert_null(ref_weak_get(&weak));
}

TEST(many_references_go_in_any_order) {
    RefWeak many[100] = {{0}};
    RefBool *target = ref_bool_new(true);
    for (size_t i = 0; i < LENGTH(many); i++) {
        ref_weak_set(&many[i], target);
    }
    for (size_t i = 0; i < LENGTH(many); i += 2) {
        ref_weak_clear(&many[i]);
    }
    assert_ptr_equal(ref_weak_get(&many[1]), target);
    ref_release(target);
    for (size_t i = 0; i < LENGTH(many); i++) {
        assert_null(ref_weak_get(&many[i]));
        ref_weak_clear(&many[i]);
    }
}

static void clear_from_hook(Probe *self) {
    assert_null(ref_weak_get(&weak));
    ref_weak_clear(&weak);
    assert_string_equal(probe_get_name(self), LONG_TEXT);
}

static void read_from_watcher(Ref *object, void *context) {
    (void)object;
    assert_null(ref_weak_get(context));
    note("watcher");
}

TEST(the_last_reference_may_go_while_its_target_is_dying) {
    Probe *probe = dying_does(probe_new(LONG_TEXT), clear_from_hook);
    ref_weak_set(&weak, probe);
    ref_watch(probe, read_from_watcher, &weak);
    ref_release(probe);
    assert_notes("watcher " LONG_TEXT);
}

static void release_the_target(Probe *self) {
    (void)self;
    ref_release(ref_weak_get(&weak));
    assert_null(ref_weak_get(&weak));
    ref_weak_clear(&weak);
}

TEST(a_target_whose_death_is_put_off_already_reads_null) {
    for (int depth = 0; depth < 100; depth++) {
        ref_weak_set(&weak, probe_new("target"));
        Probe *head = dying_does(probe_create(""), release_the_target);
        for (int i = 0; i < depth; i++) {
            Probe *link = probe_create("");
            probe_set_next(link, head);
            head = link;
        }
        end_frame();
        assert_notes("target");
    }
}

static void point_at_self(Probe *self) {
    assert_refused(ref_weak_set(&weak, self));
}

TEST(a_refused_target_leaves_the_old_one) {
    Probe *old = probe_create("old");
    ref_weak_set(&weak, old);
    ref_release(dying_does(probe_new("dying"), point_at_self));
    assert_ptr_equal(ref_weak_get(&weak), old);
    ref_weak_clear(&weak);
}

TEST(the_pool_keeps_a_shared_target_that_has_been_read) {
    Probe *probe = probe_new("a");
    ref_weak_set(&weak, probe);
    assert_true(ref_share(probe));
    assert_ptr_equal(ref_weak_get(&weak), probe);
    ref_release(probe);
    assert_notes("");
    end_frame();
    assert_notes("a");
    assert_null(ref_weak_get(&weak));
    ref_weak_clear(&weak);
}
