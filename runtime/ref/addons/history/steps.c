/* Steps: making them, undoing and redoing them, and forgetting them. */
#include "history.h"

static const Ref__Type step_type = {.kind = REF__STRUCT, .size = sizeof(HistoryStep)};

static inline HistoryStep *step_at(const Journal *journal, size_t index) {
    return (HistoryStep *)journal->steps.items + index;
}

/* Forgetting */

static void step_free(HistoryStep *step) {
    changes_free(&step->set);
    ref__text_drop(&step->label);
}

static void step_forget(Journal *journal, HistoryStep *step) {
    changes_forget(journal, &step->set);
    step_free(step);
}

static void forget_redo_steps(Journal *journal) {
    while (journal->steps.count > journal->done) {
        step_forget(journal, step_at(journal, --journal->steps.count));
    }
}

static void forget_steps_past_limit(Journal *journal) {
    for (; journal->done > journal->limit; journal->done--) {
        journal->first_version = step_at(journal, 0)->version;
        step_forget(journal, step_at(journal, 0));
        ref__list_remove_at(&journal->steps, &step_type, 0);
    }
}

/* Drops every record, whatever state it is in, and retires every member. */
static void forget_everything(Journal *journal) {
    journal->has_lost_track = true;
    journal->follows = false;
    journal->done = 0;
    journal->first_version = ++journal->last_version;
    changes_reset(&journal->notices);
    ref__buffer_free(&journal->line);
    while (journal->steps.count) {
        step_free(step_at(journal, --journal->steps.count));
    }
    changes_free(&journal->log);
    changes_free(&journal->pending);
    members_remove_all(journal);
}

/* Starts afresh after losing track. Returns false, as the commit does. */
static bool start_again(Journal *journal, Ref *root) {
    forget_everything(journal);
    journal->root = adopt(journal, root, true);
    RefError error = journal->root ? REF_ERROR_MEMORY : ref_last_error();
    journal->sent++;
    if (journal->root && (!journal->streams.count || write_whole_line(journal))) {
        journal->has_lost_track = false;
        send_line(journal, 0);
    }
    release_retired(journal);
    return ref__fail(error);
}

/* Calls that may run users' code. That may release the history, but not make another such call. */

static Journal *history_call_begin(RefHistory *self) {
    if (!ref__require(self && !journal_of(self)->is_busy)) {
        return NULL;
    }
    ref_retain(self);
    self->ref__journal->is_busy = true;
    return self->ref__journal;
}

/* Frees what nothing needs any more. */
static void journal_tidy(Journal *journal) {
    forget_steps_past_limit(journal);
    if (close_log(journal)) {
        sweep_members(journal);
    }
}

static bool history_call_end(RefHistory *self, bool succeeded) {
    Journal *journal = self->ref__journal;
    RefError error = succeeded ? REF_ERROR_NONE : ref_last_error();
    journal_tidy(journal);
    listeners_close_gaps(&journal->observers);
    listeners_close_gaps(&journal->streams);
    journal->is_busy = false;
    ref_release(self);
    return succeeded || ref__fail(error);
}

static bool has_no_edits(Journal *journal) {
    return close_log(journal) && ref__require(!journal->pending.changes.count);
}

/* Committing */

static bool cut_links_to_leavers(Journal *journal, Ref *object, const Ref__Field *field) {
    size_t index = 0;
    for (Ref__Items items = {0}; ref__field_next(field, object, &items); index++) {
        const HistoryMember *target = member_for(journal, ref__load_object(items.item));
        if (!target || target->is_in_graph || !target->was_in_graph) {
            continue;
        }
        bool is_list = field->shape == REF__LIST;
        if (!log_rows(journal, object, field, is_list ? index : 0, is_list ? 1 : REF__ALL)) {
            return false;
        }
        ref_weak_clear((RefWeak *)items.item);
    }
    return true;
}

static bool add_step(Journal *journal, const char *label) {
    HistoryStep step = {.set = journal->pending};
    if (!ref__text_set(&step.label, label ? label : "")) {
        return false;
    }
    forget_redo_steps(journal); /* only now, as the label may have been one of theirs */
    if (!ref__list_push(&journal->steps, &step, sizeof step)) {
        ref__text_drop(&step.label);
        return false;
    }
    journal->pending = (ChangeSet){0};
    changes_drop_index(&step_at(journal, journal->done)->set);
    if (journal->done) {
        changes_drop_index(&step_at(journal, journal->done - 1)->set);
    }
    journal->done++;
    return true;
}

static bool add_to_last_step(Journal *journal) {
    forget_redo_steps(journal);
    ChangeSet *last = &step_at(journal, journal->done - 1)->set;
    for (size_t i = 0; i < journal->pending.changes.count; i++) {
        if (!changes_merge(journal, last, change_at(&journal->pending, i))) {
            return false;
        }
    }
    changes_reset(&journal->pending);
    return true;
}

/* Returns false if memory ran out, now or earlier. */
static bool end_step(Journal *journal, const char *label, bool amends) {
    if (!close_log(journal)) {
        return false;
    }
    survey_graph(journal);
    if (!journal->pending.changes.count) {
        forget_crossings(journal);
        return true;
    }
    if ((journal->crossed &&
         !(each_field_linking_across(journal, cut_links_to_leavers) && close_log(journal))) ||
        !event_prepare(journal, &journal->pending, false) ||
        !(amends && journal->done ? add_to_last_step(journal) : add_step(journal, label))) {
        return false;
    }
    step_at(journal, journal->done - 1)->version = ++journal->last_version;
    journal->follows = false;
    event_publish(journal);
    return true;
}

static bool commit_or_amend(RefHistory *self, const char *label, bool amends) {
    Journal *journal = history_call_begin(self);
    return journal && history_call_end(self, end_step(journal, label, amends) ||
                                                 start_again(journal, self->ref__root));
}

bool ref_history_commit(RefHistory *self, const char *label) {
    return commit_or_amend(self, label, false);
}

bool ref_history_amend(RefHistory *self) {
    return commit_or_amend(self, NULL, true);
}

/* Going back and forth */

static bool take_edits_back(Journal *journal) {
    if (!close_log(journal)) {
        return false;
    }
    if (journal->pending.changes.count) {
        if (!exchange_all(journal, &journal->pending)) {
            return false;
        }
        changes_forget(journal, &journal->pending);
    }
    return true;
}

/* Nothing has entered or left after this, but the survey lets go of what was to enter. */
static bool revert_edits(Journal *journal) {
    if (!take_edits_back(journal)) {
        return false;
    }
    survey_graph(journal);
    forget_crossings(journal);
    return true;
}

bool ref_history_revert(RefHistory *self) {
    Journal *journal = history_call_begin(self);
    return journal && history_call_end(self, revert_edits(journal));
}

static bool move_a_step(Journal *journal, bool undoes) {
    if (!has_no_edits(journal) ||
        !ref__require(undoes ? journal->done > 0 : journal->done < journal->steps.count)) {
        return false;
    }
    const ChangeSet *set = &step_at(journal, journal->done - undoes)->set;
    if (!exchange_all(journal, set)) {
        return false;
    }
    journal->done = undoes ? journal->done - 1 : journal->done + 1;
    survey_graph(journal);
    event_prepare(journal, set, false);
    event_publish(journal);
    revert_edits(journal);
    return true;
}

bool ref_history_undo(RefHistory *self) {
    Journal *journal = history_call_begin(self);
    return journal && history_call_end(self, move_a_step(journal, true));
}

bool ref_history_redo(RefHistory *self) {
    Journal *journal = history_call_begin(self);
    return journal && history_call_end(self, move_a_step(journal, false));
}

/* From inside a callback, the limit takes effect when the call that is under way ends. */
void ref_history_set_limit(RefHistory *self, size_t steps) {
    if (!self) {
        return;
    }
    journal_of(self)->limit = steps;
    if (!self->ref__journal->is_busy) {
        history_call_begin(self);
        history_call_end(self, true);
    }
}

/*
 * With no other stream, the line takes a new number. So it can follow the lines of an earlier
 * stream in one file, or those that the history was loaded from.
 */
static bool start_stream(Journal *journal, HistoryListener stream) {
    size_t index = journal->streams.count;
    if (!has_no_edits(journal) || !listeners_add(&journal->streams, stream)) {
        return false;
    }
    journal->sent += !index;
    if (!write_whole_line(journal)) {
        journal->streams.count--;
        return false;
    }
    send_line(journal, index);
    return true;
}

bool ref_history_stream(RefHistory *self, HistoryStream write, void *context) {
    Journal *journal = history_call_begin(self);
    return journal &&
           history_call_end(
               self, start_stream(journal, (HistoryListener){(Ref__Function)write, context}));
}

/* Questions */

size_t ref_history_undo_count(const RefHistory *self) {
    return self ? journal_of(self)->done : 0;
}

size_t ref_history_redo_count(const RefHistory *self) {
    return self ? journal_of(self)->steps.count - journal_of(self)->done : 0;
}

const char *ref_history_undo_label(const RefHistory *self) {
    size_t count = ref_history_undo_count(self);
    return count ? ref__text_data(&step_at(journal_of(self), count - 1)->label) : NULL;
}

const char *ref_history_redo_label(const RefHistory *self) {
    size_t index = ref_history_undo_count(self);
    return ref_history_redo_count(self) ? ref__text_data(&step_at(journal_of(self), index)->label)
                                        : NULL;
}

uint64_t ref_history_version(const RefHistory *self) {
    size_t count = ref_history_undo_count(self);
    return count  ? step_at(journal_of(self), count - 1)->version
           : self ? journal_of(self)->first_version
                  : 0;
}
