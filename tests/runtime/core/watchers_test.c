/* Ids and watchers. */
#include "testing.h"

static void note_context(Ref *object, void *context) {
    assert_count(object, 0);
    note("%s", (const char *)context);
}

static int compare_ids(const void *a, const void *b) {
    return memcmp(a, b, sizeof(uint64_t));
}

TEST(ids_are_stable_and_never_reused) {
    uint64_t ids[2000];
    for (size_t i = 0; i < LENGTH(ids); i++) {
        RefBool *object = ref_bool_new(true);
        ids[i] = ref_id(object);
        assert_int_not_equal(ids[i], 0);
        assert_int_equal(ref_id(object), ids[i]);
        ref_release(object);
        if (i == 1000) {
            ref_shutdown();
        }
    }
    qsort(ids, LENGTH(ids), sizeof *ids, compare_ids);
    for (size_t i = 1; i < LENGTH(ids); i++) {
        assert_int_not_equal(ids[i - 1], ids[i]);
    }
}

TEST(an_id_outlasts_watchers_and_sharing) {
    RefBool *object = ref_bool_create(true);
    uint64_t id = ref_id(object);
    ref_watch(object, note_context, "w");
    ref_unwatch(object, note_context, "w");
    assert_true(ref_share(object));
    assert_int_equal(ref_id(object), id);
    assert_count(object, 1);
}

static uint64_t expected_id;

static void check_intact(Ref *object, void *context) {
    (void)context;
    assert_int_equal(ref_id(object), expected_id);
    note("sees-%s", probe_get_name(probe_get_next(probe_cast(object))));
}

static void check_id(Probe *self) {
    assert_int_equal(ref_id(self), expected_id);
}

TEST(watchers_run_before_hooks_with_the_id_and_fields_intact) {
    Probe *probe = dying_does(probe_new("hook"), check_id);
    probe_set_next(probe, probe_create("child"));
    end_frame();
    expected_id = ref_id(probe);
    assert_true(ref_watch(probe, check_intact, NULL));
    ref_release(probe);
    assert_notes("sees-child hook child");
}

TEST(each_watch_is_one_call_and_each_unwatch_undoes_one) {
    static char same[] = "w";
    static char other[] = "other";
    RefBool *object = ref_bool_new(true);
    assert_false(ref_unwatch(object, note_context, same));
    for (int i = 0; i < 4; i++) {
        assert_true(ref_watch(object, note_context, same));
    }
    assert_true(ref_unwatch(object, note_context, same));
    assert_false(ref_unwatch(object, note_context, other));
    assert_false(ref_unwatch(object, check_intact, same));
    assert_refused(ref_watch(object, NULL, same));
    ref_release(object);
    assert_notes("w w w");
}

TEST(a_copy_has_no_id_or_watchers) {
    RefBool *object = ref_bool_create(true);
    uint64_t id = ref_id(object);
    ref_watch(object, note_context, "w");
    RefBool *copy = ref_bool_new_clone(object);
    assert_int_not_equal(ref_id(copy), id);
    ref_release(copy);
    assert_notes("");
}

static char rivals[2];

static void cancel_the_rival(Ref *object, void *context) {
    assert_true(ref_unwatch(object, cancel_the_rival, context == rivals ? rivals + 1 : rivals));
    note("called");
}

TEST(a_watcher_may_cancel_another_of_the_dying_object) {
    RefBool *object = ref_bool_new(true);
    ref_watch(object, cancel_the_rival, rivals);
    ref_watch(object, cancel_the_rival, rivals + 1);
    ref_release(object);
    assert_notes("called");
}

static void watch_too_late(Probe *self) {
    assert_refused(ref_watch(self, note_context, "late"));
    assert_int_equal(ref_id(self), ref_id(self));
}

TEST(a_dying_object_takes_no_watcher_and_leaks_no_id) {
    ref_release(dying_does(probe_new("a"), watch_too_late));
    assert_notes("a");
}

static void watch_many_others(Ref *object, void *context) {
    (void)object;
    for (int i = 0; i < 200; i++) {
        RefBool *other = ref_bool_create(true);
        ref_id(other);
        ref_array_append(context, REF(other));
    }
    note("grown");
}

TEST(a_watcher_may_give_ids_to_other_objects) {
    RefArray *others = ref_array_create();
    RefBool *object = ref_bool_new(true);
    ref_watch(object, watch_many_others, others);
    ref_watch(object, watch_many_others, others);
    ref_release(object);
    assert_notes("grown grown");
    assert_int_equal(ref_array_count(others), 400);
}
