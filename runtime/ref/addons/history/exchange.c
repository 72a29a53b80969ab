/*
 * Exchanging a set of changes with the fields. All that can fail is done in exchange_prepare().
 * After that, exchange() may be called any number of times, and exchange_finish() must follow.
 */
#include "history.h"

/* Builds the whole table that the field will have, and copies the rows that it will lack. */
static bool prepare_table(const FieldChange *change) {
    const Ref__Field *field = change->field;
    Patch *patch = change->patch;
    Ref__List room = {0};
    Rows now;
    size_t count = rows_after_patch(ref__field_count(field, change->object), patch);
    bool is_ready = ref__list_reserve(&room, count, row_size(field)) &&
                    rows_of_field(&now, change->object, field, &room);
    for (size_t i = 0; is_ready && i < patch->splices.count; i++) {
        const Splice *splice = splice_at(patch, i);
        is_ready =
            rows_append(&patch->spare, rows_within(now, field, splice->at, splice->count), field);
    }
    if (is_ready) {
        rows_splice(now, 0, patch, field);
        is_ready = rows_to_table(&patch->spare_table, (Rows){now.first, count}, field);
    }
    history_list_free(&room, row_size(field));
    return is_ready;
}

/* Makes room for the rows that will leave the field, and in a list for those that will enter. */
static bool prepare_rows(const FieldChange *change) {
    const Ref__Field *field = change->field;
    Patch *patch = change->patch;
    size_t count = ref__field_count(field, change->object);
    size_t count_after = rows_after_patch(count, patch);
    size_t size = row_size(field);
    return ref__list_reserve(&patch->spare, count + patch->rows.count - count_after, size) &&
           (field->shape != REF__LIST ||
            ref__list_reserve(ref__field_address(field, change->object), count_after, size));
}

/* A table's spare rows are copies. Other fields' have been moved, and only their room is left. */
static void free_spares(const FieldChange *change) {
    Patch *patch = change->patch;
    if (ref__is_table(change->field)) {
        rows_drop(rows_in(&patch->spare), change->field);
        ref__table_clear(&patch->spare_table);
    }
    history_list_free(&patch->spare, row_size(change->field));
}

/* The links in the saved rows are counted from now on, as well as those in the field. */
static bool change_prepare(Journal *journal, const FieldChange *change) {
    const Ref__Field *field = change->field;
    if (is_word_field(field)) {
        return true;
    }
    if ((ref__is_table(field) ? prepare_table(change) : prepare_rows(change)) &&
        count_links(journal, member_for(journal, change->object), rows_in(&change->patch->rows),
                    field)) {
        each_saved_link(change, unpin_link, journal);
        return true;
    }
    free_spares(change);
    return false;
}

/* Finishes the first `count` changes. Whichever rows are saved by now no longer count as links. */
static void changes_finish(Journal *journal, const ChangeSet *set, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const FieldChange *change = change_at(set, i);
        if (!is_word_field(change->field)) {
            uncount_links(journal, member_for(journal, change->object),
                          rows_in(&change->patch->rows), change->field);
            each_saved_link(change, pin_link, journal);
            free_spares(change);
        }
    }
}

static bool exchange_prepare(Journal *journal, const ChangeSet *set) {
    for (size_t i = 0; i < set->changes.count; i++) {
        if (!change_prepare(journal, change_at(set, i))) {
            changes_finish(journal, set, i);
            return false;
        }
    }
    return true;
}

static void exchange_finish(Journal *journal, const ChangeSet *set) {
    changes_finish(journal, set, set->changes.count);
}

/* Moves the rows that will leave the field to the spare room. */
static void take_rows_out(const FieldChange *change) {
    Patch *patch = change->patch;
    Rows now = rows_in_place(change->object, change->field);
    patch->spare.count = 0;
    for (size_t i = 0; i < patch->splices.count; i++) {
        const Splice *splice = splice_at(patch, i);
        rows_move_to(&patch->spare, rows_within(now, change->field, splice->at, splice->count),
                     change->field);
    }
}

/* Overwrites a single field or a case with one row, or none. */
static void put_single_row(Ref *object, const Ref__Field *field, Rows rows) {
    void *storage = ref__field_address(field, object);
    bool is_present = rows.count != 0;
    if (is_present) {
        memcpy(storage, rows.first, field->item->size);
    } else if (field->presence) {
        memset(storage, 0, field->item->size);
    }
    if (field->presence) {
        ((bool *)object)[field->presence] = is_present;
    } else if (field->shape == REF__CASE && is_present) {
        *(uint32_t *)(void *)(object + 1) = (uint32_t)(field - object->ref__class->fields);
    }
}

static void put_rows_in(const FieldChange *change) {
    const Ref__Field *field = change->field;
    if (!ref__is_container(field)) {
        put_single_row(change->object, field, rows_in(&change->patch->rows));
        return;
    }
    Rows now = rows_in_place(change->object, field);
    rows_splice(now, 0, change->patch, field);
    if (field->shape == REF__LIST) {
        Ref__List *list = ref__field_address(field, change->object);
        list->count = (uint32_t)rows_after_patch(now.count, change->patch);
    }
}

/* Makes the patch lead back to where the field has just come from. */
static void patch_invert(Patch *patch) {
    size_t shift = 0;
    for (size_t i = 0; i < patch->splices.count; i++) {
        Splice *splice = splice_at(patch, i);
        *splice = (Splice){splice->at + shift, splice->saved, splice->count};
        shift += splice->count - splice->saved;
    }
    Ref__List entered = patch->rows;
    patch->rows = patch->spare;
    patch->spare = entered;
}

static void change_exchange(FieldChange *change) {
    void *storage = ref__field_address(change->field, change->object);
    if (is_word_field(change->field)) {
        uint64_t saved = change->word;
        memcpy(&change->word, storage, change->field->item->size);
        memcpy(storage, &saved, change->field->item->size);
        return;
    }
    if (ref__is_table(change->field)) {
        Ref__Table *fresh = change->patch->spare_table;
        change->patch->spare_table = *(Ref__Table **)storage;
        *(Ref__Table **)storage = fresh;
    } else {
        put_rows_in(change);
    }
    patch_invert(change->patch);
}

/* Links back are not recorded. They follow from the fields that hold their objects. */

typedef struct Holding {
    const Journal *journal;
    Ref *holder;
    const Ref__Field *field;
    bool has_conflict; /* an object had another holder already */
} Holding;

static inline RefWeak *holding_link(const Holding *holding, Ref *object) {
    return (RefWeak *)(void *)((char *)object + holding->field->link_offset);
}

static void holding_end(Holding *holding, Ref *object) {
    if (holding_link(holding, object)->ref__target == holding->holder) {
        ref_weak_clear(holding_link(holding, object));
    }
}

static void holding_begin(Holding *holding, Ref *object) {
    RefWeak *link = holding_link(holding, object);
    if (member_for(holding->journal, link->ref__target)) {
        holding->has_conflict = true;
    } else {
        ref__weak_set(link, holding->holder);
    }
}

/* Returns false if an object that was to get a holder had one. */
static bool each_held_row(Holding holding, Rows rows, void (*step)(Holding *, Ref *)) {
    for (size_t i = 0; i < rows.count; i++) {
        Ref *object =
            ref__load_object(row_at(rows, holding.field, i) + row_item_offset(holding.field));
        if (object) {
            step(&holding, object);
        }
    }
    return !holding.has_conflict;
}

static bool exchange_links_back(const Journal *journal, const ChangeSet *set, bool of_entered) {
    bool is_sound = true;
    for (size_t i = 0; i < set->changes.count; i++) {
        const FieldChange *change = change_at(set, i);
        if (change->field->flags & REF__HAS_LINK_BACK) {
            Holding holding = {journal, change->object, change->field, false};
            is_sound &= of_entered
                            ? each_held_row(holding, rows_in(&change->patch->spare), holding_begin)
                            : each_held_row(holding, rows_in(&change->patch->rows), holding_end);
        }
    }
    return is_sound;
}

/*
 * All rows are taken out before any is put in, since a union's cases share their storage.
 * Returns false if an object now has two holders, which only a damaged line can bring about.
 */
static bool exchange(const Journal *journal, const ChangeSet *set) {
    for (size_t i = 0; i < set->changes.count; i++) {
        const FieldChange *change = change_at(set, i);
        if (!is_word_field(change->field) && !ref__is_table(change->field)) {
            take_rows_out(change);
        }
    }
    for (size_t i = 0; i < set->changes.count; i++) {
        change_exchange(change_at(set, i));
    }
    exchange_links_back(journal, set, false);
    return exchange_links_back(journal, set, true);
}

/* All three stages. A failure changes nothing. */
static bool exchange_all(Journal *journal, const ChangeSet *set) {
    if (!exchange_prepare(journal, set)) {
        return false;
    }
    exchange(journal, set);
    exchange_finish(journal, set);
    return true;
}
