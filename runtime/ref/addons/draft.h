/*
 * A field's new items, gathered aside so that it changes in one step or not at all.
 * Private to refgen.
 */
#ifndef REF__DRAFT_H
#define REF__DRAFT_H

#include "../../ref_values.h"
#include "access.h"

/* A list, a set, a map or a signal's list that belongs to no object yet. */
typedef struct Ref__Draft {
    const Ref__Field *field;
    Ref__List list;
    Ref__Table *table;
} Ref__Draft;

/* `key` is only for a map. */
static inline bool ref__draft_add(Ref__Draft *draft, const void *key, const void *value) {
    const Ref__Field *field = draft->field;
    if (!ref__is_table(field)) {
        return ref__list_insert(NULL, &draft->list, field->item, draft->list.count, value);
    }
    return field->key ? ref__table_put(NULL, &draft->table, field->key, key, field->item, value)
                      : ref__table_put(NULL, &draft->table, field->item, value, NULL, NULL);
}

/* All that a shared object holds must be shared. One call marks every item, or none. */
static inline bool ref__draft_share(const Ref__Draft *draft) {
    if (!ref__is_reference(draft->field->item)) {
        return true;
    }
    Ref__Field unowned = *draft->field;
    unowned.offset =
        ref__is_table(&unowned) ? offsetof(Ref__Draft, table) : offsetof(Ref__Draft, list);
    RefArray *objects = ref_array_new();
    bool shared = objects != NULL;
    for (Ref__Items items = {0}; shared && ref__field_next(&unowned, draft, &items);) {
        Ref *object = ref__load_object(items.item);
        shared = !object || !ref_count(object) || ref_array_append(objects, object);
    }
    shared = shared && ref_share(objects);
    ref_release(objects);
    return shared;
}

/* If it is `complete`, puts the draft in the field's place. Then drops whichever is left over. */
static inline bool ref__draft_finish(Ref__Draft *draft, Ref *object, bool complete) {
    bool stored = complete && (!(ref__load_count(object) & REF__SHARED) || ref__draft_share(draft));
    void *slot = ref__field_address(draft->field, object);
    Ref__Draft fresh = *draft;
    if (stored && ref__is_table(draft->field)) {
        draft->table = *(Ref__Table **)slot;
        *(Ref__Table **)slot = fresh.table;
    } else if (stored) {
        draft->list = *(Ref__List *)slot;
        *(Ref__List *)slot = fresh.list;
    }
    ref__list_clear(&draft->list, draft->field->item);
    ref__table_clear(&draft->table);
    return stored;
}

#endif
