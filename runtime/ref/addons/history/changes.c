/* Sets of changes: finding a field's change, keeping what changes name, and merging two sets. */
#include "history.h"

/* So few changes are quicker to search than to index. */
#define FEW_CHANGES 8

static inline bool is_change_of(const FieldChange *change, const Ref *object,
                                const Ref__Field *field) {
    return change->object == object && change->field == field;
}

/* The field's address. A union's cases share theirs, so each gets a number that is no address. */
static inline uint64_t change_key(const Ref *object, const Ref__Field *field) {
    if (field->shape == REF__CASE) {
        return ~((uint64_t)(uintptr_t)object ^ (uint64_t)(field - object->ref__class->fields)
                                                   << 48);
    }
    return (uintptr_t)ref__field_address(field, object);
}

static void changes_drop_index(ChangeSet *set) {
    if (set->index) {
        ref__table_clear(&set->index);
    }
    set->indexed = 0;
}

static bool changes_update_index(ChangeSet *set) {
    for (; set->indexed < set->changes.count; set->indexed++) {
        const FieldChange *change = change_at(set, set->indexed);
        size_t *position = history_table_add(&set->index, change_key(change->object, change->field),
                                             &history_size);
        if (!position) {
            return false;
        }
        *position = *position ? *position : set->indexed + 1;
    }
    return true;
}

/* Finds the field's first change, or NULL. Returns false if memory ran out. */
static bool changes_find(ChangeSet *set, const Ref *object, const Ref__Field *field,
                         FieldChange **found) {
    *found = NULL;
    if (set->changes.count <= FEW_CHANGES) {
        for (size_t i = 0; !*found && i < set->changes.count; i++) {
            *found = is_change_of(change_at(set, i), object, field) ? change_at(set, i) : NULL;
        }
        return true;
    }
    if (!changes_update_index(set)) {
        return false;
    }
    const size_t *position = ref__table_find_word(set->index, change_key(object, field));
    *found = position ? change_at(set, *position - 1) : NULL;
    return true;
}

static inline bool changes_add(ChangeSet *set, FieldChange change) {
    return ref__list_push(&set->changes, &change, sizeof change);
}

/* For what changes_find() has just found. The last change takes its place. */
static void changes_remove(ChangeSet *set, FieldChange *change) {
    const FieldChange *last = change_at(set, set->changes.count - 1);
    if (set->changes.count <= FEW_CHANGES) {
        changes_drop_index(set);
    } else {
        size_t *position = ref__table_find_word(set->index, change_key(last->object, last->field));
        *position = (size_t)(change - change_at(set, 0)) + 1;
        ref__table_remove_word(&set->index, change_key(change->object, change->field));
        set->indexed--;
    }
    *change = *last;
    set->changes.count--;
}

/* Empties a set whose changes have gone elsewhere. A short one keeps its room for the next. */
static void changes_reset(ChangeSet *set) {
    changes_drop_index(set);
    set->changes.count = 0;
    if (set->changes.capacity > FEW_CHANGES) {
        history_list_free(&set->changes, sizeof(FieldChange));
    }
}

/* Patches */

static Patch *patch_new(void) {
    Patch *patch = ref__allocate(sizeof *patch);
    return patch ? memset(patch, 0, sizeof *patch) : NULL;
}

static void change_free(FieldChange *change) {
    Patch *patch = is_word_field(change->field) ? NULL : change->patch;
    if (patch) {
        change->patch = NULL;
        rows_free(&patch->rows, change->field);
        history_list_free(&patch->splices, sizeof(Splice));
        ref__free(patch, sizeof *patch);
    }
}

/* For a set whose changes pin nothing, or whose members are all being removed. */
static void changes_free(ChangeSet *set) {
    for (size_t i = 0; i < set->changes.count; i++) {
        change_free(change_at(set, i));
    }
    changes_drop_index(set);
    history_list_free(&set->changes, sizeof(FieldChange));
}

/* Whether the field differs from what a closed change has saved. */
static bool change_matters(const FieldChange *change) {
    const Ref__Field *field = change->field;
    if (is_word_field(field)) {
        return !row_items_match(&change->word, ref__field_address(field, change->object),
                                field->item);
    }
    return change->patch->splices.count != 0;
}

/* Pins. A closed change pins its object, and those in its saved rows, so that they stay members. */

static bool pin_link(Ref *target, bool is_weak, void *journal) {
    if (!is_weak) {
        member_for(journal, target)->pins++;
    }
    return true;
}

static bool unpin_link(Ref *target, bool is_weak, void *journal) {
    HistoryMember *member = is_weak ? NULL : member_for(journal, target);
    if (member && !--member->pins) {
        member_loosen(journal, member);
    }
    return true;
}

static void each_saved_link(const FieldChange *change, LinkVisitor visit, void *context) {
    if (has_links(change->field)) {
        each_link_in_rows(rows_in(&change->patch->rows), change->field, visit, context);
    }
}

static void change_pin(Journal *journal, const FieldChange *change) {
    pin_link(change->object, false, journal);
    each_saved_link(change, pin_link, journal);
}

static void change_unpin(Journal *journal, const FieldChange *change) {
    unpin_link(change->object, false, journal);
    each_saved_link(change, unpin_link, journal);
}

static void changes_forget(Journal *journal, ChangeSet *set) {
    for (size_t i = 0; i < set->changes.count; i++) {
        change_unpin(journal, change_at(set, i));
    }
    changes_free(set);
}

/* Merging */

/* Takes an open patch's rows one closed patch further back. That one gives up its rows. */
static bool patch_rewind(Patch *open, Patch *closed, const Ref__Field *field) {
    size_t count = rows_after_patch(open->rows.count, closed);
    if (!ref__list_reserve(&open->rows, count, row_size(field))) {
        return false;
    }
    Rows rows = rows_in(&open->rows);
    for (size_t i = 0; i < closed->splices.count; i++) {
        const Splice *splice = splice_at(closed, i);
        rows_drop(rows_within(rows, field, splice->at - open->prefix, splice->count), field);
    }
    rows_splice(rows, open->prefix, closed, field);
    open->rows.count = (uint32_t)count;
    closed->rows.count = 0;
    return true;
}

/* Makes the earlier change's patch cover the later one too. The later is the field's latest. */
static bool patches_merge(FieldChange *earlier, Patch *later) {
    const Ref__Field *field = earlier->field;
    FieldChange merged = {.object = earlier->object, .field = field, .patch = patch_new()};
    Patch *patch = merged.patch;
    Ref__List room = {0};
    Rows now;
    bool is_merged = patch && rows_of_field(&now, earlier->object, field, &room);
    if (is_merged) {
        patch->prefix =
            later->prefix < earlier->patch->prefix ? later->prefix : earlier->patch->prefix;
        patch->suffix =
            later->suffix < earlier->patch->suffix ? later->suffix : earlier->patch->suffix;
        size_t count = now.count - patch->prefix - patch->suffix;
        is_merged =
            rows_append(&patch->rows, rows_within(now, field, patch->prefix, count), field) &&
            patch_rewind(patch, later, field) && patch_rewind(patch, earlier->patch, field) &&
            patch_close(patch, now, field);
    }
    history_list_free(&room, row_size(field));
    change_free(earlier);
    *earlier = merged;
    return is_merged;
}

/* Moves a closed and pinned change into a set of earlier ones. On failure the caller still has it.
 */
static bool changes_merge(Journal *journal, ChangeSet *set, FieldChange *change) {
    FieldChange *earlier;
    if (!changes_find(set, change->object, change->field, &earlier) ||
        (!earlier && !changes_add(set, *change))) {
        return false;
    }
    if (!earlier) {
        change->patch = NULL;
        return true;
    }
    change_unpin(journal, change);
    change_unpin(journal, earlier);
    if (!is_word_field(change->field) && !patches_merge(earlier, change->patch)) {
        return false;
    }
    change_free(change);
    if (change_matters(earlier)) {
        change_pin(journal, earlier);
    } else {
        change_free(earlier);
        changes_remove(set, earlier);
    }
    return true;
}
