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
    Ref__List put_off;   /* Pair */
    unsigned depth;
    unsigned nesting; /* how many comparisons are waiting for this one */
    bool remembers_all;
    bool failed; /* memory ran out */
} Comparison;

static bool levels_equal(Comparison *comparison, Pair pair);
static bool structs_equal(const void *a, const void *b, const Ref__Type *type);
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

/* For a pair that has to be remembered or put off. */
OUT_OF_LINE static bool any_objects_equal(Comparison *comparison, Pair pair) {
    if (comparison->depth &&
        (comparison->remembers_all || may_be_met_again(pair.a, comparison->root))) {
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
    comparison->failed = !ref__list_push(&comparison->put_off, &pair, sizeof pair);
    return !comparison->failed;
}

REF__ALWAYS_INLINE bool objects_equal(Comparison *comparison, Pair pair) {
    if (pair.a == pair.b || !pair.a || !pair.b || pair.a->ref__class != pair.b->ref__class) {
        return pair.a == pair.b;
    }
    memory_fetch_ahead(pair.a);
    memory_fetch_ahead(pair.b);
    bool is_simple = !may_be_met_again(pair.a, comparison->root) && !comparison->remembers_all &&
                     comparison->depth < MAX_RECURSION;
    return REF__LIKELY(is_simple) ? levels_equal(comparison, pair)
                                  : any_objects_equal(comparison, pair);
}

static bool reals_equal(double a, double b) {
    return a == b || (__builtin_isnan(a) && __builtin_isnan(b));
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
        return reals_equal(ref__load_real(a, type), ref__load_real(b, type));
    case REF__STRUCT:
        return structs_equal(a, b, type);
    case REF__STRING:
    case REF__BYTES:
        return text_is(a, ref__text_data(b), ref__text_length(b));
    case REF__OBJECT:
        return comparison &&
               objects_equal(comparison, (Pair){ref__load_object(a), ref__load_object(b)});
    case REF__NOTHING:
    case REF__WEAK:
    case REF__EXTERN:
        break;
    }
    return true;
}

/*
 * The entry of `table` whose key equals that of `ours`, or NULL. Equal keys have one hash, so if
 * only one entry has it, the two keys are compared like any other children. A choice among several
 * takes a comparison of its own for each, and the stack limits how deep those can nest.
 */
static Entry *entry_with_equal_key(Comparison *comparison, Entry *ours, const Ref__Table *table) {
    const Ref *key = ref__load_object(entry_key(ours));
    uint32_t probes = 0;
    Entry *entry = table_next_with_hash(table, ours->hash, &probes);
    for (Entry *next; entry && (next = table_next_with_hash(table, ours->hash, &probes));) {
        Comparison trial = {.root = key, .nesting = comparison->nesting + 1};
        trial.failed = trial.nesting == MAX_RECURSION && !ref__fail(REF_ERROR_MEMORY);
        if (!trial.failed && graphs_equal(&trial, ref__load_object(entry_key(entry)))) {
            return entry;
        }
        if (trial.failed) {
            comparison->failed = true;
            return NULL;
        }
        entry = next;
    }
    return entry && objects_equal(comparison, (Pair){key, ref__load_object(entry_key(entry))})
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
    if (comparison && ref__matches_by_value(field->key ? field->key : field->item)) {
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
    bool equal = true;
    if (type->kind == REF__OBJECT && comparison) {
        for (size_t i = 0; equal && i < a->count; i++) {
            equal =
                objects_equal(comparison, (Pair){ref__load_object(list_slot(a, i, sizeof(Ref *))),
                                                 ref__load_object(list_slot(b, i, sizeof(Ref *)))});
        }
        return equal;
    }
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

/* `comparison` is NULL inside a struct, where all is plain. */
static bool structs_equal(const void *a, const void *b, const Ref__Type *type) {
    for (size_t i = 0; i < type->count; i++) {
        if (!field_equal(NULL, &type->fields[i], a, b)) {
            return false;
        }
    }
    return true;
}

/* A difference ends the whole comparison, so the depth need not be put back then. */
static bool levels_equal(Comparison *comparison, Pair pair) {
    comparison->depth++;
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
    bool equal = objects_equal(comparison, (Pair){comparison->root, b});
    for (Pair pair; equal && list_pop(&comparison->put_off, &pair, sizeof pair);) {
        equal = levels_equal(comparison, pair);
    }
    list_free(&comparison->put_off, sizeof(Pair));
    table_free(comparison->assumed);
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
