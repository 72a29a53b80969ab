/* Any field as a sequence of rows: reading, copying, comparing and replacing them. */
#include "history.h"

static inline size_t row_aligned(size_t size) {
    return (size + 7) & ~(size_t)7;
}

/* Where a row's item is: after its key, if it has one. */
static inline size_t row_item_offset(const Ref__Field *field) {
    return field->key ? row_aligned(field->key->size) : 0;
}

/* An empty case has no size, but its row needs one. */
static inline size_t row_size(const Ref__Field *field) {
    size_t size = field->item->size;
    return field->key ? row_item_offset(field) + row_aligned(size) : size + !size;
}

static inline char *row_at(Rows rows, const Ref__Field *field, size_t index) {
    return index ? rows.first + (index * row_size(field)) : rows.first;
}

static inline Rows rows_within(Rows rows, const Ref__Field *field, size_t at, size_t count) {
    return (Rows){row_at(rows, field, at), count};
}

static inline Rows rows_in(const Ref__List *list) {
    return (Rows){list->items, list->count};
}

/* For any field but a map or a set. */
static inline Rows rows_in_place(const Ref *object, const Ref__Field *field) {
    void *storage = ref__field_address(field, object);
    return field->shape == REF__LIST ? rows_in(storage)
                                     : (Rows){storage, ref__field_count(field, object)};
}

/* For any field. A table's are borrowed into `room`, which starts empty and the caller frees. */
static bool rows_of_field(Rows *rows, const Ref *object, const Ref__Field *field, Ref__List *room) {
    if (!ref__is_table(field)) {
        *rows = rows_in_place(object, field);
        return true;
    }
    if (!ref__list_reserve(room, ref__field_count(field, object), row_size(field))) {
        return false;
    }
    for (Ref__Items items = {0}; ref__field_next(field, object, &items); room->count++) {
        char *row = row_at(rows_in(room), field, room->count);
        if (field->key) {
            memcpy(row, items.key, field->key->size);
        }
        memcpy(row + row_item_offset(field), items.item, field->item->size);
    }
    *rows = rows_in(room);
    return true;
}

/* Copying and dropping */

/* A weak link keeps even a dead target, since the linkers are found by its address. */
static bool row_item_copy(void *target, const void *source, const Ref__Type *type) {
    if (ref__is_text(type)) {
        *(Ref__Text *)target = (Ref__Text){0};
        return ref__text_set_bytes(target, ref__text_bytes(source));
    }
    memcpy(target, source, type->size);
    Ref *object = ref__is_reference(type) ? ref__load_object(source) : NULL;
    if (object && type->kind == REF__WEAK) {
        REF__ATOMIC_ADD(&object->ref__extra, REF__ONE_WEAK, RELAXED);
    } else {
        ref__field_holds(ref__retain(object));
    }
    return true;
}

static void rows_drop(Rows rows, const Ref__Field *field) {
    if (ref__is_plain(field->item) && (!field->key || ref__is_plain(field->key))) {
        return;
    }
    for (size_t i = 0; i < rows.count; i++) {
        char *row = row_at(rows, field, i);
        if (field->key) {
            ref__item_drop(row, field->key);
        }
        ref__item_drop(row + row_item_offset(field), field->item);
    }
}

static void rows_free(Ref__List *list, const Ref__Field *field) {
    rows_drop(rows_in(list), field);
    history_list_free(list, row_size(field));
}

/* Adds copies of the rows to the list. After a failure it has some of them. */
static bool rows_append(Ref__List *list, Rows rows, const Ref__Field *field) {
    size_t offset = row_item_offset(field);
    if (!ref__list_reserve(list, list->count + rows.count, row_size(field))) {
        return false;
    }
    for (size_t i = 0; i < rows.count; i++) {
        char *copy = row_at(rows_in(list), field, list->count);
        const char *row = row_at(rows, field, i);
        if (field->key && !row_item_copy(copy, row, field->key)) {
            return false;
        }
        list->count++;
        if (!row_item_copy(copy + offset, row + offset, field->item)) {
            return false;
        }
    }
    return true;
}

/* Adds the rows themselves, which the list has room for. */
static void rows_move_to(Ref__List *list, Rows rows, const Ref__Field *field) {
    if (rows.count) {
        size_t size = field->item->size ? rows.count * row_size(field) : 0;
        memcpy(row_at(rows_in(list), field, list->count), rows.first, size);
        list->count += (uint32_t)rows.count;
    }
}

/* Comparing. Undo is exact, so these go by the bits, and pass over only a struct's padding. */

static bool row_items_match(const void *a, const void *b, const Ref__Type *type) {
    if (ref__is_text(type)) {
        size_t length = ref__text_length(a);
        return length == ref__text_length(b) &&
               memcmp(ref__text_data(a), ref__text_data(b), length) == 0;
    }
    if (memcmp(a, b, type->size) == 0) {
        return true;
    }
    for (size_t i = 0; type->kind == REF__STRUCT && i < type->count; i++) {
        const Ref__Field *member = &type->fields[i];
        size_t end = member->offset + (ref__field_count(member, a) * member->item->size);
        for (size_t at = member->offset; at < end; at += member->item->size) {
            if (!row_items_match((const char *)a + at, (const char *)b + at, member->item)) {
                return false;
            }
        }
    }
    return type->kind == REF__STRUCT;
}

static bool rows_match(const char *a, const char *b, const Ref__Field *field) {
    size_t offset = row_item_offset(field);
    return (!field->key || row_items_match(a, b, field->key)) &&
           row_items_match(a + offset, b + offset, field->item);
}

static inline uint64_t row_hash_step(uint64_t hash, uint64_t next) {
    return (hash * UINT64_C(0x9E3779B97F4A7C15)) + next;
}

static uint64_t row_item_hash(const void *slot, const Ref__Type *type) {
    if (ref__is_text(type)) {
        return ref__hash_bytes(ref__text_data(slot), ref__text_length(slot));
    }
    if (type->kind != REF__STRUCT) {
        return ref__hash_bytes(slot, type->size);
    }
    uint64_t hash = 0;
    for (const Ref__Field *member = type->fields; member < type->fields + type->count; member++) {
        for (Ref__Items items = {0}; ref__field_next(member, slot, &items);) {
            hash = row_hash_step(hash, row_item_hash(items.item, member->item));
        }
    }
    return hash;
}

/* Replacing */

/* How many rows there are once a patch's saved rows have taken their places among `count`. */
static size_t rows_after_patch(size_t count, const Patch *patch) {
    for (size_t i = 0; i < patch->splices.count; i++) {
        count += splice_at(patch, i)->saved - splice_at(patch, i)->count;
    }
    return count;
}

/* Moves the rows that follow splice number `index`, up to the next, by `shift` places. */
static void rows_shift(Rows rows, size_t start, const Patch *patch, size_t index, ptrdiff_t shift,
                       const Ref__Field *field) {
    size_t from = splice_at(patch, index)->at + splice_at(patch, index)->count - start;
    size_t end =
        index + 1 < patch->splices.count ? splice_at(patch, index + 1)->at - start : rows.count;
    if (from < end) {
        memmove(row_at(rows, field, from + (size_t)shift), row_at(rows, field, from),
                (end - from) * row_size(field));
    }
}

/*
 * Overwrites what each splice covers with its saved rows, in one pass, and neither copies nor drops
 * what the rows own. `rows` begins at the field's row number `start`, and has room for the result.
 * Runs that move down do so first to last, and the others last to first, so none overwrites
 * another.
 */
static void rows_splice(Rows rows, size_t start, const Patch *patch, const Ref__Field *field) {
    ptrdiff_t shift = 0;
    for (size_t i = 0; i < patch->splices.count; i++) {
        shift += (ptrdiff_t)splice_at(patch, i)->saved - (ptrdiff_t)splice_at(patch, i)->count;
        if (shift < 0) {
            rows_shift(rows, start, patch, i, shift, field);
        }
    }

    for (size_t i = patch->splices.count; i--;) {
        const Splice *splice = splice_at(patch, i);
        if (shift > 0) {
            rows_shift(rows, start, patch, i, shift, field);
        }
        shift -= (ptrdiff_t)splice->saved - (ptrdiff_t)splice->count;
    }
    size_t source = 0;
    for (size_t i = 0; i < patch->splices.count; i++) {
        const Splice *splice = splice_at(patch, i);
        if (splice->saved && field->item->size) {
            memcpy(row_at(rows, field, splice->at - start + (size_t)shift),
                   row_at(rows_in(&patch->rows), field, source), splice->saved * row_size(field));
        }
        source += splice->saved;
        shift += (ptrdiff_t)splice->saved - (ptrdiff_t)splice->count;
    }
}

/* Adds a copy of a row to a table of the field's kind. Fails if the table has that key already. */
static bool row_put(Ref__Table **table, const char *row, const Ref__Field *field) {
    const Ref__Type *key_type = field->key ? field->key : field->item;
    const Ref__Type *item_type = field->key ? field->item : NULL;
    const char *text = key_type->kind == REF__STRING ? ref__text_data((const void *)row) : NULL;
    const void *key = text ? (const void *)&text : row;
    const void *item = row + row_item_offset(field);
    const void *value = item;
    Ref__Argument room = {.object = NULL};
    if (item_type && ref__is_text(item_type)) {
        room.bytes = ref__text_bytes(item);
    }
    bool is_weak = item_type && item_type->kind == REF__WEAK;
    if (item_type && (ref__is_text(item_type) || is_weak)) {
        value = &room;
    }
    size_t count = ref__table_count(*table);
    return ref__table_put(NULL, table, key_type, key, item_type, value) &&
           ref__require(ref__table_count(*table) > count) &&
           (!is_weak || row_item_copy(ref__table_find(*table, key), item, item_type));
}

/* Fills an empty table with copies of the rows. */
static bool rows_to_table(Ref__Table **table, Rows rows, const Ref__Field *field) {
    for (size_t i = 0; i < rows.count; i++) {
        if (!row_put(table, row_at(rows, field, i), field)) {
            return false;
        }
    }
    return true;
}
