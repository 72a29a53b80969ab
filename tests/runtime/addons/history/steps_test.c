/* The rules of steps that the model does not see: refusals, lifetimes and callbacks. */
#include "history_testing.h"

#include <pthread.h>

static void note_death(Ref *object, void *context) {
    (void)context;
    note("~%s", shape_get_name(shape_cast(object)));
}

TEST(labels_are_copied_and_follow_the_steps) {
    Shape *root = shape_create("root");
    RefHistory *history = ref_history_create(root);
    char label[] = LONG_TEXT;
    assert_null(ref_history_undo_label(history));
    shape_set_x(root, 1);
    assert_true(ref_history_commit(history, label));
    label[0] = '?';
    assert_string_equal(ref_history_undo_label(history), LONG_TEXT);
    assert_null(ref_history_redo_label(history));
    assert_true(ref_history_undo(history));
    shape_set_x(root, 2);
    assert_true(ref_history_commit(history, ref_history_redo_label(history)));
    assert_string_equal(ref_history_undo_label(history), LONG_TEXT);
    shape_set_x(root, 3);
    commit(history);
    assert_string_equal(ref_history_undo_label(history), "");
}

TEST(what_changes_nothing_makes_no_step_and_keeps_redo) {
    Group *root = group_create("root");
    RefHistory *history = ref_history_create(root);
    shape_set_x(root, 1);
    commit(history);
    assert_true(ref_history_undo(history));
    uint64_t version = ref_history_version(history);

    shape_set_x(root, 5);
    shape_set_x(root, 0);
    shape_set_cache(root, 9);
    assert_refused(group_numbers_remove_at(root, 2));
    assert_refused(shape_children_append(root, root));
    assert_refused(group_scores_remove(root, "none"));
    commit(history);
    assert_true(ref_history_amend(history));
    assert_int_equal(ref_history_version(history), version);
    assert_true(ref_history_redo(history));
    assert_int_equal(shape_get_cache(root), 9);
}

TEST(the_standard_values_are_recorded) {
    RefString *text = ref_string_create("a");
    RefHistory *history = ref_history_create(text);
    assert_true(ref_string_append(text, "b") && ref_string_append_format(text, "%s", LONG_TEXT));
    assert_refused(ref_history_undo(history));
    assert_true(ref_history_revert(history));
    assert_string_equal(ref_string_get_value(text), "a");
}

TEST(only_tracked_and_immutable_objects_can_be_stored) {
    Shape *root = shape_create("root");
    RefHistory *history = ref_history_create(root);
    RefArray *holds_untracked = ref_array_create();
    assert_true(ref_array_append(holds_untracked, shape_create("a")) &&
                ref_array_append(holds_untracked, probe_create("p")));
    Shape *shared = shape_create("shared");
    assert_true(ref_share(shared));

    assert_refused(shape_set_extra(root, holds_untracked));
    assert_refused(ref_set(root, "extra", holds_untracked));
    assert_refused(shape_set_extra(root, history));
    assert_refused(shape_set_next(root, shared));
    assert_refused(ref_history_create(holds_untracked));
    assert_refused(ref_history_create(NULL));
    assert_null(shape_get_extra(root));
    assert_count(ref_array_at(holds_untracked, 0), 2);

    assert_true(ref_array_remove_at(holds_untracked, 1) && shape_set_extra(root, holds_untracked));
    assert_refused(ref_array_append(holds_untracked, probe_create("p")));
    assert_true(shape_set_target(root, shared));
}

TEST(two_histories_share_only_what_is_immutable) {
    Shape *roots[] = {shape_create("a"), shape_create("b")};
    Shape *child = add_shape(roots[0], "child");
    RefHistory *histories[] = {ref_history_create(roots[0]), ref_history_create(roots[1])};
    Ink *ink = ink_create("red");
    assert_true(ref_share(ink));
    assert_refused(ref_history_create(child));
    assert_refused(shape_children_append(roots[1], child));
    assert_ptr_equal(shape_get_parent(child), roots[0]);
    for (int i = 0; i < 2; i++) {
        assert_true(shape_set_ink(roots[i], ink));
        shape_set_x(roots[i], 1);
    }
    commit(histories[0]);
    assert_true(ref_history_revert(histories[1]));
    assert_true(shape_get_ink(roots[0]) == ink && !shape_get_ink(roots[1]) &&
                shape_get_x(roots[1]) == 0);

    /* Once no step holds it, it is free to go. */
    ref_autorelease(ref_retain(child));
    shape_children_clear(roots[0]);
    commit(histories[0]);
    assert_refused(shape_children_append(roots[1], child));
    ref_history_set_limit(histories[0], 0);
    assert_true(shape_children_append(roots[1], child));
}

TEST(a_history_and_its_graph_cannot_be_shared_and_it_cannot_be_cloned) {
    Shape *root = shape_create("root");
    Shape *outside = shape_create("outside");
    RefHistory *history = ref_history_new(root);
    assert_true(shape_set_target(outside, root));
    assert_refused(ref_share(history));
    assert_refused(ref_share(root));
    assert_refused(ref_share(outside));
    assert_refused(ref_clone(history));
    assert_non_null(ref_history_create(shape_clone(root)));
    ref_release(history);
    assert_true(ref_share(outside));
}

TEST(grouping_records_the_new_holder) {
    Shape *root = shape_create("root");
    Shape *child = add_shape(root, "child");
    RefHistory *history = ref_history_create(root);
    assert_true(ref_history_observe(history, note_change, NULL));
    Group *group = group_create("group");
    assert_true(shape_set_extra(group, probe_create("p")));
    assert_refused(shape_children_append(group, child));
    shape_clear_extra(group);

    assert_true(shape_children_append(group, child) && shape_children_append(root, group));
    commit(history);
    assert_notes("+group root.children");
    assert_true(ref_history_undo(history));
    assert_notes("root.children -group");
    assert_true(shape_get_parent(child) == root && !shape_children_count(group) &&
                !shape_get_parent(group));
}

TEST(what_has_left_lives_until_its_step_is_forgotten_and_then_its_cycles_die) {
    Shape *root = shape_create("root");
    Shape *a = add_shape(root, "a");
    Shape *b = add_shape(a, "b");
    Shape *kept = add_shape(root, "kept");
    assert_true(shape_set_next(b, a) && shape_set_next(a, kept) && shape_set_target(kept, b));
    assert_true(ref_watch(b, note_death, NULL));
    RefWeak outside = {0};
    assert_true(ref_weak_set(&outside, b));
    RefHistory *history = ref_history_create(root);
    ref_history_set_limit(history, 1);

    assert_true(shape_children_remove(root, a));
    commit(history);
    assert_true(!shape_get_target(kept) && ref_weak_get(&outside) == REF(b));
    assert_notes("");
    shape_set_x(root, 1);
    commit(history);
    assert_notes("~b");
    assert_null(ref_weak_get(&outside));
    assert_count(kept, 2);
    ref_weak_clear(&outside);
}

TEST(when_a_history_dies_the_edits_stay_and_nobody_is_told) {
    Shape *root = shape_create("root");
    Shape *ring = add_shape(root, "ring");
    assert_true(shape_set_next(ring, ring) && ref_watch(ring, note_death, NULL));
    RefHistory *history = ref_history_new(root);
    assert_true(ref_history_observe(history, note_change, NULL));
    shape_children_clear(root);
    shape_set_x(root, 1);
    ref_release(history);
    assert_notes("~ring");
    assert_true(shape_get_x(root) == 1);
    assert_count(root, 1);
}

static void count_in_serial(RefChange change, Ref *object, const RefField *field, void *history) {
    Shape *root = shape_cast(ref_history_root(history));
    note_change(change, object, field, NULL);
    shape_set_serial(root, shape_get_serial(root) + 1);
    add_shape(root, "extra");
    assert_refused(ref_history_commit(history, NULL));
    assert_refused(ref_history_revert(history));
    assert_refused(ref_history_undo(history));
    assert_refused(ref_history_stream(history, keep_line, NULL));
}

TEST(an_observers_edits_join_the_next_step_or_are_reverted) {
    Shape *root = shape_create("root");
    RefHistory *history = ref_history_create(root);
    assert_true(ref_history_observe(history, count_in_serial, history));
    shape_set_x(root, 1);
    commit(history);
    assert_notes("root.x");
    assert_true(shape_get_serial(root) == 8 && shape_children_count(root) == 1);
    assert_refused(ref_history_undo(history));
    assert_true(ref_history_revert(history) && ref_history_undo(history));
    assert_notes("root.x");
    assert_true(shape_get_serial(root) == 7 && !shape_children_count(root));
    assert_true(ref_history_redo(history));
    assert_notes("root.x");
}

static void leave_for_good(RefChange change, Ref *object, const RefField *field, void *history) {
    note_change(change, object, field, NULL);
    assert_true(ref_history_unobserve(history, leave_for_good, history));
    assert_true(ref_history_observe(history, count_in_serial, history));
    ref_history_set_limit(history, 0);
    ref_release((RefHistory *)history);
}

TEST(an_observer_may_change_the_observers_and_release_the_history) {
    Shape *root = shape_create("root");
    RefHistory *history = ref_history_new(root);
    assert_refused(ref_history_unobserve(history, note_change, NULL));
    assert_true(ref_history_observe(history, leave_for_good, history) &&
                ref_history_observe(history, note_change, NULL));
    add_shape(root, "a");
    commit(history);
    assert_notes("+a +a root.children");
    assert_count(root, 1);
}

TEST(reflection_creates_a_history_and_calls_its_steps) {
    Shape *root = shape_create("root");
    RefDictionary *fields = ref_dictionary_create();
    RefArray *label = ref_array_create();
    assert_true(ref_dictionary_put(fields, "root", root) &&
                ref_array_append(label, ref_string_create("Move")));
    Ref *history = ref_create(ref_class_find("RefHistory"), fields);
    assert_ptr_equal(ref_get(history, "root"), root);
    assert_refused(ref_set(history, "root", root));
    assert_true(ref_set(history, "root.at.x", ref_integer_create(5)));
    assert_alike(ref_call(history, "commit", label), ref_bool_create(true));
    assert_alike(ref_call(history, "undo_label", NULL), ref_string_create("Move"));
    assert_alike(ref_call(history, "undo", NULL), ref_bool_create(true));
    assert_alike(ref_call(history, "redo_count", NULL), ref_integer_create(1));
    assert_true(shape_get_at(root).x == 1);
}

TEST(a_deep_chain_and_a_long_ring_need_no_stack) {
    Shape *root = shape_new("root");
    Shape *tip = root;
    for (int i = 0; i < 4000; i++) {
        tip = add_shape(tip, "link");
        assert_true(shape_set_next(tip, i ? shape_get_parent(tip) : NULL));
    }
    RefHistory *history = ref_history_create(root);
    RefString *log = ref_string_create("");
    ref_release(root); /* so the history is its last holder, and frees the cycles */
    assert_true(ref_history_stream(history, keep_line, log));
    shape_children_clear(root);
    commit(history);
    assert_true(ref_history_undo(history));
    RefHistory *follower =
        ref_history_load(NULL, ref_string_get_value(log), ref_string_get_value_length(log), NULL);
    assert_alike(ref_history_root(follower), ref_history_root(history));
}

TEST(a_drag_takes_no_more_memory) {
    const Ledger *ledger = count_allocations();
    Group *root = group_create("root");
    RefHistory *history = ref_history_create(root);
    size_t settled = 0;
    for (int i = 0; i < 1000; i++) {
        Ink *ink = ink_new("red");
        shape_set_x(root, (float)i);
        assert_true(shape_set_ink(root, ink) && group_numbers_set(root, 1, i) &&
                    group_scores_put(root, "a", i) &&
                    shape_set_label(root, i % 2 ? LONG_TEXT : LONG_TEXT "!") &&
                    ref_history_amend(history));
        ref_release(ink);
        settled = i < 100 && ledger->live_bytes > settled ? ledger->live_bytes : settled;
        assert_true(ledger->live_bytes <= settled || getenv("REF_DEBUG")[0] == '1');
    }
    assert_true(ref_history_undo(history) && !ref_history_undo(history));
    assert_alike(root, group_create("root"));
}

static void *edit_own_graph(void *ink) {
    for (int round = 0; round < 30; round++) {
        REF_POOL_SCOPE("round");
        Shape *root = shape_create("root");
        RefHistory *history = ref_history_create(root);
        for (int i = 0; i < 20; i++) {
            Shape *child = shape_create("child");
            shape_set_x(root, (float)i);
            if (!shape_set_ink(child, ink) || !shape_children_append(root, child) ||
                !ref_history_commit(history, NULL)) {
                return NULL;
            }
        }
        while (ref_history_undo(history)) {
        }
        if (!ref_equal(root, shape_create("root"))) {
            return NULL;
        }
    }
    return ink;
}

TEST(each_thread_may_have_a_history) {
    Ink *ink = ink_create("red");
    pthread_t threads[3];
    assert_true(ref_share(ink));
    for (size_t i = 0; i < LENGTH(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, edit_own_graph, ink), 0);
    }
    for (size_t i = 0; i < LENGTH(threads); i++) {
        void *result;
        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_non_null(result);
    }
}
