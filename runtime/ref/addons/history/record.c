/* Hearing of edits: finding an object's history, and opening and closing changes in its log. */
#include "history.h"

/* An object has no room to name its history, so it is looked for in each, the latest first. */
static Journal *journals;     /* under the lock */
static Journal *only_journal; /* atomic: the one history, or NULL if there are more */

/* Takes it off the list, or puts it at the front. The caller has the lock. */
static void journals_place(Journal *journal, bool is_listed) {
    Journal **place = &journals;
    while (*place && *place != journal) {
        place = &(*place)->next;
    }
    if (*place) {
        *place = journal->next;
    }
    if (is_listed) {
        journal->next = journals;
        journals = journal;
    }
    REF__ATOMIC_STORE(&only_journal, journals && !journals->next ? journals : NULL, RELAXED);
}

static Journal *journal_search(const Ref *object) {
    ref__lock_histories();
    Journal *journal = journals;
    while (journal && !member_for(journal, object)) {
        journal = journal->next;
    }
    if (journal && journal != journals) {
        journals_place(journal, true);
    }
    ref__unlock_histories();
    return journal;
}

/* Opening */

/* Saves the rows from `start` up to `end`, in addition to those that the patch has. */
static bool patch_widen(Patch *patch, Rows now, size_t start, size_t end, const Ref__Field *field) {
    size_t suffix = now.count - end;
    if (start < patch->prefix) {
        /* At least doubling them keeps a walk towards the front from copying them again and again.
         */
        size_t doubled = patch->prefix > patch->rows.count ? patch->prefix - patch->rows.count : 0;
        start = start < doubled ? start : doubled;
        Ref__List rows = {0};
        size_t added = patch->prefix - start;
        if (!ref__list_reserve(&rows, added + patch->rows.count, row_size(field)) ||
            !rows_append(&rows, rows_within(now, field, start, added), field)) {
            rows_free(&rows, field);
            return false;
        }
        rows_move_to(&rows, rows_in(&patch->rows), field);
        history_list_free(&patch->rows, row_size(field));
        patch->rows = rows;
        patch->prefix = start;
    }
    if (suffix >= patch->suffix) {
        return true;
    }
    Rows added = rows_within(now, field, now.count - patch->suffix, patch->suffix - suffix);
    patch->suffix = suffix;
    return rows_append(&patch->rows, added, field);
}

/* The arguments are those of ref__will_edit(). Returns false if memory ran out. */
static bool log_rows(Journal *journal, Ref *object, const Ref__Field *field, size_t index,
                     size_t count) {
    FieldChange *change;
    if (!changes_find(&journal->log, object, field, &change)) {
        return false;
    }
    if (change && !change->patch->prefix && !change->patch->suffix) {
        return true;
    }
    size_t total = ref__field_count(field, object);
    size_t start = index < total ? index : total;
    size_t end = count < total - start ? start + count : total;
    if (!change) {
        if (!changes_add(&journal->log,
                         (FieldChange){.object = object, .field = field, .patch = NULL})) {
            return false;
        }
        change = change_at(&journal->log, journal->log.changes.count - 1);
        if (!(change->patch = patch_new())) {
            return false;
        }
        *change->patch = (Patch){.prefix = start, .suffix = total - start};
    }
    Ref__List room = {0};
    Rows now;
    bool is_saved = rows_of_field(&now, object, field, &room) &&
                    patch_widen(change->patch, now, start, end, field);
    history_list_free(&room, row_size(field));
    return is_saved;
}

/* This is the quick way, so it looks for no earlier change. Closing the log keeps the first. */
static inline bool log_word(Journal *journal, Ref *object, const Ref__Field *field) {
    FieldChange change = {.object = object, .field = field, .word = 0};
    const void *slot = ref__field_address(field, object);
    if (field->item->size == sizeof(uint32_t)) {
        memcpy(&change.word, slot, sizeof(uint32_t));
    } else {
        memcpy(&change.word, slot, field->item->size);
    }
    return changes_add(&journal->log, change);
}

/* Switching a union's case changes the one that it has, too. */
static bool log_edit(Journal *journal, Ref *object, const Ref__Field *field, size_t index,
                     size_t count) {
    if (is_word_field(field)) {
        return log_word(journal, object, field);
    }
    return (field->shape != REF__CASE ||
            log_rows(journal, object, &object->ref__class->fields[ref__union_case(object)], 0,
                     REF__ALL)) &&
           log_rows(journal, object, field, index, count);
}

/* The edit goes ahead if memory runs out, so only an object that cannot be a member stops it. */
static bool record_rows(Journal *journal, Ref *owner, const Ref__Field *field, size_t index,
                        size_t count, Ref *stored) {
    if (journal->has_lost_track) {
        return !stored || ref__require(member_for(journal, stored) || may_be_adopted(stored));
    }
    if (index != REF__ALL && index > ref__field_count(field, owner)) {
        return true; /* the edit will fail, and its object should not be adopted */
    }
    RefError error = ref_last_error();
    if ((!ref__is_recorded(owner) && !adopt(journal, owner, false)) ||
        (stored && !adopt(journal, stored, false)) ||
        !log_edit(journal, owner, field, index, count)) {
        if (ref_last_error() != REF_ERROR_MEMORY) {
            return false;
        }
        journal->has_lost_track = true;
    }
    return !ref__fail(error);
}

/* What ref__record() calls. If the owner is not recorded, `stored` is, and is moving into it. */
static bool record_edit(Ref *owner, const Ref__Field *field, size_t index, size_t count,
                        Ref *stored) {
    Journal *journal = REF__ATOMIC_LOAD(&only_journal, RELAXED);
    if (!is_recorded_field(field) ||
        (!journal && !(journal = journal_search(ref__is_recorded(owner) ? owner : stored)))) {
        return true;
    }
    if (!is_word_field(field)) {
        return record_rows(journal, owner, field, index, count, stored);
    }
    journal->has_lost_track = journal->has_lost_track || !log_word(journal, owner, field);
    return true;
}

/* Closing */

/* Finds what differs, and counts the links that the field has gained and lost. */
static bool change_close(Journal *journal, const FieldChange *change) {
    const Ref__Field *field = change->field;
    Patch *patch = change->patch;
    HistoryMember *owner = member_for(journal, change->object);
    Ref__List room = {0};
    Rows now;
    bool is_closed =
        rows_of_field(&now, change->object, field, &room) && patch_close(patch, now, field);
    for (size_t i = 0; is_closed && i < patch->splices.count; i++) {
        const Splice *splice = splice_at(patch, i);
        is_closed =
            count_links(journal, owner, rows_within(now, field, splice->at, splice->count), field);
    }
    if (is_closed) {
        uncount_links(journal, owner, rows_in(&patch->rows), field);
    }
    history_list_free(&room, row_size(field));
    return is_closed;
}

static bool move_to_pending(Journal *journal, FieldChange *change, bool may_be_there) {
    FieldChange *first = change;
    if (is_word_field(change->field)
            ? !changes_find(&journal->log, change->object, change->field, &first)
            : !change_close(journal, change)) {
        return false;
    }
    if (first != change || !change_matters(change)) {
        change_free(change);
        return true;
    }
    change_pin(journal, change);
    if (may_be_there) {
        return changes_merge(journal, &journal->pending, change);
    }
    if (!changes_add(&journal->pending, *change)) {
        return false;
    }
    change->patch = NULL;
    return true;
}

/* Moves what the log's edits have changed to `pending`. Returns false if it has lost track. */
static bool close_log(Journal *journal) {
    bool has_pending = journal->pending.changes.count != 0;
    for (size_t i = 0; !journal->has_lost_track && i < journal->log.changes.count; i++) {
        journal->has_lost_track =
            !move_to_pending(journal, change_at(&journal->log, i), has_pending);
    }
    if (journal->has_lost_track) {
        return ref__fail(REF_ERROR_MEMORY);
    }
    changes_reset(&journal->log);
    return true;
}
