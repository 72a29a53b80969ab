/*
 * Equality of graphs. Two objects are assumed equal while their fields are compared, which ends
 * cycles. The assumptions are kept as disjoint sets, so the work is nearly linear in the graphs'
 * size.
 *
 * An object of the first graph that only one field leads to need not be remembered: it is met no
 * more often than its holder. That bounds the work until some object is compared with a second
 * partner, as on rings of different lengths. From then on every pair is remembered.
 */
#include "graph.h"

typedef struct Pair {
    const Ref *a;
    const Ref *b;
} Pair;

typedef struct Comparison {
    const Ref *root;     /* of the first graph */
    Ref__Table *assumed; /* from an object to another of its set, nearer to its representative */
    Ref__List deferred;  /* of Pair */
    Ref__Table *choices; /* see choose_entry(); nested comparisons borrow it */
    unsigned depth;
    unsigned nesting; /* how many comparisons are waiting for this one */
    bool remembers_all;
    bool failed; /* memory ran out */
} Comparison;

static bool levels_equal(Comparison *comparison, Pair pair);
static bool slots_equal(Comparison *comparison, const char *a, const char *b, size_t count);
static bool graphs_equal(Comparison *comparison, const Ref *b);

static const Ref *representative_of(const Comparison *comparison, const Ref *object) {
    void *previous = NULL;
    for (void *slot; (slot = address_find(comparison->assumed, object)); previous = slot) {
        object = ref__load_object(slot);
        if (previous) {
            ref__store_object(previous, (Ref *)object); /* shortens the path for next time */
        }
    }
    return object;
}

/* Weak references are never followed here, so they do not lead to it again. */
static inline bool is_met_once(const Comparison *comparison, const Ref *object) {
    return ref__load_count(object) == 1 && object != comparison->root && !comparison->remembers_all;
}

OUT_OF_LINE static bool objects_equal(Comparison *comparison, const Ref *ours, const Ref *theirs) {
    if (ours == theirs || !ours || !theirs || ours->ref__class != theirs->ref__class) {
        return ours == theirs;
    }
    memory_fetch_ahead(ours);
    memory_fetch_ahead(theirs);
    Pair pair = {ours, theirs};
    if (comparison->depth && !is_met_once(comparison, ours)) {
        const Ref *a = representative_of(comparison, pair.a);
        const Ref *b = representative_of(comparison, pair.b);
        if (a == b) {
            return true;
        }
        comparison->remembers_all |= a != pair.a;
        void *slot = address_add(&comparison->assumed, a, &address_type);
        if (!slot) {
            comparison->failed = true;
            return false;
        }
        ref__store_object(slot, (Ref *)b);
    }
    if (comparison->depth < MAX_RECURSION) {
        return levels_equal(comparison, pair);
    }
    comparison->failed = !ref__list_push(&comparison->deferred, &pair, sizeof pair);
    return !comparison->failed;
}

REF__ALWAYS_INLINE bool item_equal(Comparison *comparison, const void *a, const void *b,
                                   const Ref__Type *type) {
    switch (type->kind) {
    case REF__BOOL:
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
    case REF__FLAGS:
        return load_bits(a, type->size) == load_bits(b, type->size);
    case REF__REAL:
    case REF__STRUCT:
        return item_equal_plain(a, b, type);
    case REF__STRING:
    case REF__BYTES:
        return text_is(a, ref__text_data(b), ref__text_length(b));
    case REF__OBJECT:
        return objects_equal(comparison, ref__load_object(a), ref__load_object(b));
    case REF__NOTHING:
    case REF__WEAK:
    case REF__EXTERN:
        break;
    }
    return true;
}

/* Returns the slot of a choice, which is NULL at first. Only the first call can fail. */
static void *choice_slot(Comparison *comparison, const Entry *ours, const Ref__Table *table) {
    const void *question[] = {ours, table};
    return ref__table_add(&comparison->choices, &ref__string_type, (const void *)question,
                          sizeof question, &address_type);
}

/*
 * Tries each entry of `table` that has the hash of `ours`, in a comparison of its own, and returns
 * the one whose key is equal, or else the last. Those comparisons nest, as deep as the stack
 * allows, and would take exponential time on keys that share their parts. So each choice is
 * remembered.
 */
static Entry *choose_entry(Comparison *comparison, Entry *ours, const Ref__Table *table) {
    Entry *const *choice = (Entry **)choice_slot(comparison, ours, table);
    comparison->failed =
        !choice || (comparison->nesting + 1 == MAX_RECURSION && !ref__fail(REF_ERROR_MEMORY));
    if (comparison->failed || *choice) {
        return comparison->failed ? NULL : *choice;
    }
    uint32_t probes = 0;
    Entry *entry = table_next_with_hash(table, ours->hash, &probes);
    for (Entry *next; (next = table_next_with_hash(table, ours->hash, &probes)); entry = next) {
        Comparison trial = {.root = ref__load_object(entry_key(ours)),
                            .choices = comparison->choices,
                            .nesting = comparison->nesting + 1};
        bool is_equal = graphs_equal(&trial, ref__load_object(entry_key(entry)));
        comparison->choices = trial.choices;
        comparison->failed = trial.failed;
        if (is_equal || trial.failed) {
            break;
        }
    }
    *(Entry **)choice_slot(comparison, ours, table) = entry;
    return comparison->failed ? NULL : entry;
}

/*
 * Returns the entry of `table` whose key equals that of `ours`, or NULL. Equal keys have one hash,
 * and nearly always only one entry has it. The two keys are then compared like any other children.
 */
static Entry *entry_with_equal_key(Comparison *comparison, Entry *ours, const Ref__Table *table) {
    uint32_t probes = 0;
    Entry *entry = table_next_with_hash(table, ours->hash, &probes);
    if (entry && table_next_with_hash(table, ours->hash, &probes)) {
        entry = choose_entry(comparison, ours, table);
    }
    return entry && item_equal(comparison, entry_key(ours), entry_key(entry), &ref__object_type)
               ? entry
               : NULL;
}

/* For two tables of one size that match by value. */
static bool value_tables_equal(Comparison *comparison, const Ref__Table *a, const Ref__Table *b) {
    bool equal = true;
    Entry *ours;
    for (size_t cursor = 0; equal && (ours = table_next(a, &cursor));) {
        Entry *theirs = entry_with_equal_key(comparison, ours, b);
        equal = theirs && (!a->item_type || item_equal(comparison, entry_item(a, ours),
                                                       entry_item(b, theirs), a->item_type));
    }
    return equal;
}

OUT_OF_LINE static bool any_field_equal(Comparison *comparison, const Ref__Field *field,
                                        const void *a, const void *b) {
    bool equal = ref__field_count(field, a) == ref__field_count(field, b);
    if (field->flags & REF__UNCOMPARED) {
        return equal || field->shape != REF__CASE; /* which case a union has always counts */
    }
    if (ref__matches_by_value(field->key ? field->key : field->item)) {
        return equal &&
               value_tables_equal(comparison, field_table(field, a), field_table(field, b));
    }
    Ref__Items ours = {0};
    Ref__Items theirs = {0};
    while (equal && ref__field_next(field, a, &ours)) {
        if (!field_is_unordered(field)) {
            equal = ref__field_next(field, b, &theirs) &&
                    item_equal(comparison, ours.item, theirs.item, field->item);
        } else if (field->shape == REF__SET) {
            equal = table_find(field_table(field, b), key_of_slot(ours.item, field->item)) != NULL;
        } else {
            const void *item = table_find(field_table(field, b), key_of_slot(ours.key, field->key));
            equal = item && item_equal(comparison, ours.item, item, field->item);
        }
    }
    return equal;
}

OUT_OF_LINE static bool list_items_equal(Comparison *comparison, const Ref__List *a,
                                         const Ref__List *b, const Ref__Type *type) {
    if (type->kind == REF__OBJECT) {
        return slots_equal(comparison, a->items, b->items, a->count);
    }
    bool equal = true;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal =
            item_equal(comparison, list_slot(a, i, type->size), list_slot(b, i, type->size), type);
    }
    return equal;
}

REF__ALWAYS_INLINE bool field_equal(Comparison *comparison, const Ref__Field *field, const void *a,
                                    const void *b) {
    const void *ours = ref__field_address(field, a);
    const void *theirs = ref__field_address(field, b);
    if (REF__LIKELY(field_is_simple(field))) {
        const Ref__Type *type = field->item;
        return (is_scalar(type) && load_bits(ours, type->size) == load_bits(theirs, type->size)) ||
               item_equal(comparison, ours, theirs, type);
    }
    if (field->shape != REF__LIST || field->flags & REF__UNCOMPARED) {
        return any_field_equal(comparison, field, a, b);
    }
    uint32_t count = ((const Ref__List *)ours)->count;
    return count == ((const Ref__List *)theirs)->count &&
           (!count || list_items_equal(comparison, ours, theirs, field->item));
}

OUT_OF_LINE static bool numbered_field_equal(Comparison *comparison, const Ref *a, const Ref *b,
                                             size_t index) {
    return field_equal(comparison, ref__field_at(a->ref__class, index), a, b);
}

OUT_OF_LINE static bool any_texts_equal(const Ref__Text *a, const Ref__Text *b) {
    return text_is(a, ref__text_data(b), ref__text_length(b));
}

/* What follows a short text's NUL means nothing, but it is nearly always zeros in both. */
static inline bool texts_equal(const char *a, const char *b) {
    bool is_same = load_bits(a, 8) == load_bits(b, 8) &&
                   load_bits(a + 8, 8) == load_bits(b + 8, 8) &&
                   load_bits(a + 16, 8) == load_bits(b + 16, 8);
    return REF__LIKELY(is_same) || any_texts_equal((const void *)a, (const void *)b);
}

OUT_OF_LINE static bool any_reals_equal(const char *a, const char *b, size_t size) {
    return real_bits(a, size) == real_bits(b, size);
}

static inline bool bits_equal(const char *a, const char *b, size_t size) {
    return REF__LIKELY(size == 4) ? load_bits(a, 4) == load_bits(b, 4)
                                  : load_bits(a, size) == load_bits(b, size);
}

static inline bool integer_lists_equal(const Ref__List *a, const Ref__List *b, size_t size) {
    return a->count == b->count && (!a->count || memcmp(a->items, b->items, a->count * size) == 0);
}

static inline bool object_lists_equal(Comparison *comparison, const Ref__List *a,
                                      const Ref__List *b) {
    return a->count == b->count &&
           (!a->count || slots_equal(comparison, a->items, b->items, a->count));
}

/* For a pair whose class has a `compared` list. */
REF__ALWAYS_INLINE bool listed_values_equal(Comparison *comparison, Pair pair,
                                            const Ref__Compared *each) {
    const char *a = (const char *)pair.a;
    const char *b = (const char *)pair.b;
    for (; each->form == REF__COMPARED_INTEGER; each++) {
        if (!bits_equal(a + each->offset, b + each->offset, each->size)) {
            return false;
        }
    }
    for (; each->form == REF__COMPARED_REAL; each++) {
        if (!REF__LIKELY(bits_equal(a + each->offset, b + each->offset, each->size)) &&
            !any_reals_equal(a + each->offset, b + each->offset, each->size)) {
            return false;
        }
    }
    for (; each->form == REF__COMPARED_TEXT; each++) {
        if (!texts_equal(a + each->offset, b + each->offset)) {
            return false;
        }
    }
    for (; each->form == REF__COMPARED_INTEGERS; each++) {
        if (!integer_lists_equal((const void *)(a + each->offset), (const void *)(b + each->offset),
                                 each->size)) {
            return false;
        }
    }
    for (; each->form == REF__COMPARED_OBJECT; each++) {
        if (ref__load_object(a + each->offset) != ref__load_object(b + each->offset) &&
            !slots_equal(comparison, a + each->offset, b + each->offset, 1)) {
            return false;
        }
    }
    for (; each->form == REF__COMPARED_LIST; each++) {
        if (!object_lists_equal(comparison, (const void *)(a + each->offset),
                                (const void *)(b + each->offset))) {
            return false;
        }
    }
    for (; each->form == REF__COMPARED_FIELD; each++) {
        if (!numbered_field_equal(comparison, pair.a, pair.b, each->offset)) {
            return false;
        }
    }
    return true;
}

/*
 * Compares two runs of references. The common pair is compared right here, so a leaf costs no call.
 * A difference ends the whole comparison, so the depth need not be put back then.
 */
static bool slots_equal(Comparison *comparison, const char *a, const char *b, size_t count) {
    comparison->depth++;
    for (const char *end = a + (count * sizeof(Ref *)); a < end;
         a += sizeof(Ref *), b += sizeof(Ref *)) {
        Pair pair = {ref__load_object(a), ref__load_object(b)};
        if (REF__LIKELY(pair.a && pair.b && pair.a->ref__class == pair.b->ref__class &&
                        pair.a->ref__class->compared && comparison->depth <= MAX_RECURSION &&
                        is_met_once(comparison, pair.a))) {
            memory_fetch_ahead(pair.a);
            memory_fetch_ahead(pair.b);
            if (!listed_values_equal(comparison, pair, pair.a->ref__class->compared)) {
                return false;
            }
        } else if (!objects_equal(comparison, pair.a, pair.b)) {
            return false;
        }
    }
    comparison->depth--;
    return true;
}

static bool levels_equal(Comparison *comparison, Pair pair) {
    comparison->depth++;
    if (pair.a->ref__class->compared) {
        bool equal = listed_values_equal(comparison, pair, pair.a->ref__class->compared);
        comparison->depth--;
        return equal;
    }
    for (const RefClass *level = pair.a->ref__class; level; level = level->parent) {
        const Ref__Field *field = level->fields;
        for (size_t left = level->field_count - level->inherited_count; left; left--, field++) {
            if (!field_equal(comparison, field, pair.a, pair.b)) {
                return false;
            }
        }
    }
    comparison->depth--;
    return true;
}

/* Compares the comparison's root with `b`. */
static inline bool graphs_equal(Comparison *comparison, const Ref *b) {
    bool equal = objects_equal(comparison, comparison->root, b);
    for (Pair pair; equal && list_pop(&comparison->deferred, &pair, sizeof pair);) {
        equal = levels_equal(comparison, pair);
    }
    list_free(&comparison->deferred, sizeof(Pair));
    table_free(comparison->assumed);
    if (comparison->choices && !comparison->nesting) {
        ref__table_clear(&comparison->choices);
    }
    return equal;
}

bool ref__equal(const Ref *a, const Ref *b) {
    check_not_destroyed(a, "ref_equal");
    check_not_destroyed(b, "ref_equal");
    return graphs_equal(&(Comparison){.root = a}, b);
}

bool ref__compare_keys(const Ref *a, const Ref *b, bool *equal) {
    Comparison comparison = {.root = a};
    *equal = graphs_equal(&comparison, b);
    return !comparison.failed;
}
