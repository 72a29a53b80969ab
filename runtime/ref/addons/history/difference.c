/*
 * The splices that turn a field's rows back into a saved copy. It takes time in step with the rows:
 * after a mismatch it looks ahead on both sides, and goes on from the nearest run that both have.
 */
#include "history.h"

/* So many equal rows make a run. With fewer, a list of few distinct values would mislead it. */
#define MATCHING_RUN 8

/* One of the two sequences, and how far the comparison has come in it. */
typedef struct DifferenceSide {
    Rows rows;
    size_t at;
    Ref__Table *runs; /* from the hash of a run to one more than its distance from `at` */
} DifferenceSide;

static inline char *side_row(const DifferenceSide *side, size_t ahead, const Ref__Field *field) {
    return row_at(side->rows, field, side->at + ahead);
}

static inline size_t side_remainder(const DifferenceSide *side) {
    return side->rows.count - side->at;
}

static uint64_t side_run_hash(const DifferenceSide *side, size_t ahead, const Ref__Field *field) {
    uint64_t hash = 0;
    for (size_t i = 0; i < MATCHING_RUN; i++) {
        const char *row = side_row(side, ahead + i, field);
        hash = row_hash_step(hash, row_item_hash(row, field->key ? field->key : field->item));
    }
    return hash;
}

/* If the other side has met this run, moves both to it. Otherwise remembers it, if memory allows.
 */
static bool side_meets(DifferenceSide *side, DifferenceSide *other, size_t ahead,
                       const Ref__Field *field) {
    if (ahead + MATCHING_RUN > side_remainder(side)) {
        return false;
    }
    uint64_t hash = side_run_hash(side, ahead, field);
    const size_t *met = ref__table_find_word(other->runs, hash);
    if (met && rows_match(side_row(side, ahead, field), side_row(other, *met - 1, field), field)) {
        side->at += ahead;
        other->at += *met - 1;
        return true;
    }
    size_t *own = history_table_add(&side->runs, hash, &history_size);
    if (own && !*own) {
        *own = ahead + 1;
    }
    return false;
}

/* Moves both sides past a mismatch: to a run that both have, or else to their ends. */
static void sides_skip_mismatch(DifferenceSide *a, DifferenceSide *b, const Ref__Field *field) {
    bool is_worth_it = side_remainder(a) >= MATCHING_RUN && side_remainder(b) >= MATCHING_RUN;
    size_t longer = side_remainder(a) > side_remainder(b) ? side_remainder(a) : side_remainder(b);
    bool have_met = false;
    for (size_t ahead = 0; is_worth_it && !have_met && ahead < longer; ahead++) {
        have_met = side_meets(a, b, ahead, field) || side_meets(b, a, ahead, field);
    }
    if (!have_met) {
        a->at = a->rows.count;
        b->at = b->rows.count;
    }
    ref__table_clear(&a->runs);
    ref__table_clear(&b->runs);
}

/* `now` is the field's rows from `prefix` on. Adds up the rows that the splices save in `total`. */
static bool patch_find_splices(Patch *patch, Rows now, const Ref__Field *field, size_t *total) {
    DifferenceSide old = {.rows = rows_in(&patch->rows)};
    DifferenceSide fresh = {.rows = now};
    while (old.rows.count && fresh.rows.count &&
           rows_match(row_at(old.rows, field, old.rows.count - 1),
                      row_at(fresh.rows, field, fresh.rows.count - 1), field)) {
        old.rows.count--;
        fresh.rows.count--;
    }
    while (side_remainder(&old) || side_remainder(&fresh)) {
        if (side_remainder(&old) && side_remainder(&fresh) &&
            rows_match(side_row(&old, 0, field), side_row(&fresh, 0, field), field)) {
            old.at++;
            fresh.at++;
            continue;
        }
        size_t old_start = old.at;
        size_t start = fresh.at;
        sides_skip_mismatch(&old, &fresh, field);
        Splice splice = {patch->prefix + start, fresh.at - start, old.at - old_start};
        if (!ref__list_push(&patch->splices, &splice, sizeof splice)) {
            return false;
        }
        *total += splice.saved;
    }
    return true;
}

/* Drops the rows that no splice saves, and frees their room. */
static bool patch_keep_saved_rows(Patch *patch, const Ref__Field *field, size_t total) {
    Ref__List kept = {0};
    Rows old = rows_in(&patch->rows);
    if (total == old.count) {
        return true;
    }
    if (!ref__list_reserve(&kept, total, row_size(field))) {
        return false;
    }
    size_t done = 0;
    size_t end = patch->prefix; /* of the last splice, in the field */
    for (size_t i = 0; i < patch->splices.count; i++) {
        const Splice *splice = splice_at(patch, i);
        rows_drop(rows_within(old, field, done, splice->at - end), field);
        done += splice->at - end;
        rows_move_to(&kept, rows_within(old, field, done, splice->saved), field);
        done += splice->saved;
        end = splice->at + splice->count;
    }
    rows_drop(rows_within(old, field, done, old.count - done), field);
    history_list_free(&patch->rows, row_size(field));
    patch->rows = kept;
    return true;
}

/* Closes an open patch, given all of its field's rows. It has no splices if nothing differs. */
static bool patch_close(Patch *patch, Rows now, const Ref__Field *field) {
    size_t total = 0;
    Rows window = rows_within(now, field, patch->prefix, now.count - patch->prefix - patch->suffix);
    if (!patch_find_splices(patch, window, field, &total) ||
        !patch_keep_saved_rows(patch, field, total)) {
        return false;
    }
    if (patch->splices.count) {
        const Splice *last = splice_at(patch, patch->splices.count - 1);
        patch->prefix = splice_at(patch, 0)->at;
        patch->suffix = now.count - last->at - last->count;
    }
    return true;
}
