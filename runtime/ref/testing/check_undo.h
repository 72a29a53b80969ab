/* Changes a graph under a history, and sees that undo and redo bring back each state exactly. */
#ifndef REF__TESTING_CHECK_UNDO_H
#define REF__TESTING_CHECK_UNDO_H

#include "check_independence.h"

#ifdef REF__TESTS_UNDO

/* A store may be refused here, as of an object that no history can record. */
static void ref__change_recorded_fields(Ref *root) {
    RefPool pool = ref_pool_push("changes");
    Ref__Graph graph = ref__walk_over(root, REF__RECORDED_PARTS);
    ref__start_build(REF__BUILD_CHANGES);
    for (size_t i = graph.objects.count; i > 0; i--) {
        Ref__Tracked *owner = graph.objects.items[i - 1];
        const Ref__TestField *field;
        for (size_t f = 0; !owner->type->immutable && (field = ref__walked_field(owner, f)); f++) {
            if (!field->unrecorded && !owner->from_earlier_run && ref__may_change(owner, field)) {
                ref__try_to_change(owner, field);
            }
        }
    }
    ref_pool_pop(pool);
}

static void ref__expect_step(bool succeeded, const char *call) {
    if (!succeeded) {
        ref__fail_test("%s: %s failed", ref__run.test.type_name, call);
    }
}

REF__HELPER void ref__expect_exact_undo(void *root) {
    RefHistory *history = ref_history_create((Ref *)root);
    if (!history) {
        ref__skip(ref__run.test.type_name, "it holds an object that a history cannot record");
    }
    const Ref__Snapshot *before = ref__snapshot(root);
    ref__change_recorded_fields(root);
    ref__expect_step(ref_history_commit(history, "changes"), "ref_history_commit()");
    const Ref__Snapshot *after = ref__snapshot(root);
    if (ref_history_undo_count(history)) {
        ref__expect_step(ref_history_undo(history), "ref_history_undo()");
    }
    ref__expect_as_in(before, "after undo", "before the changes");
    if (ref_history_redo_count(history)) {
        ref__expect_step(ref_history_redo(history), "ref_history_redo()");
    }
    ref__expect_as_in(after, "after redo", "before undo");
}

#endif

#endif
