/*
 * Equality of graphs. Two objects are assumed equal while their fields are compared, which ends
 * cycles. The assumptions are kept as disjoint sets, so the work is nearly linear in the graphs'
 * size.
 *
 * An object of the first graph that only one field leads to need not be remembered: it is met no
 * more often than its holder. That bounds the work until some object is compared with a second
 * partner, as on rings of different lengths. From then on every pair is remembered.
 */

typedef struct Pair {
    const Ref *a;
    const Ref *b;
} Pair;

typedef struct Comparison {
    const Ref *root;     /* of the first graph */
    Ref__Table *assumed; /* from an object to another of its set, nearer to its representative */
    Ref__List put_off;   /* Pair */
    unsigned depth;
    bool remembers_all;
} Comparison;

static bool field_equal(Comparison *comparison, const Ref__Field *field, const void *a,
                        const void *b);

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

static bool fields_equal(Comparison *comparison, Pair pair) {
    const RefClass *cls = pair.a->ref__class;
    bool equal = true;
    comparison->depth++;
    for (size_t i = 0; equal && i < cls->field_count; i++) {
        equal = field_equal(comparison, ref__field_at(cls, i), pair.a, pair.b);
    }
    comparison->depth--;
    return equal;
}

static bool objects_equal(Comparison *comparison, Pair pair) {
    if (pair.a == pair.b || !pair.a || !pair.b || pair.a->ref__class != pair.b->ref__class) {
        return pair.a == pair.b;
    }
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
            return false;
        }
        ref__store_object(slot, (Ref *)b);
    }
    return comparison->depth < MAX_RECURSION
               ? fields_equal(comparison, pair)
               : ref__list_push(&comparison->put_off, &pair, sizeof pair);
}

static bool reals_equal(double a, double b) {
    return a == b || (__builtin_isnan(a) && __builtin_isnan(b));
}

static bool structs_equal(const void *a, const void *b, const Ref__Type *type) {
    for (size_t i = 0; i < type->count; i++) {
        if (!field_equal(NULL, &type->fields[i], a, b)) {
            return false;
        }
    }
    return true;
}

static bool texts_equal(const Ref__Text *a, const Ref__Text *b) {
    size_t length = ref__text_length(a);
    return length == ref__text_length(b) &&
           memcmp(ref__text_data(a), ref__text_data(b), length) == 0;
}

static bool item_equal(Comparison *comparison, const void *a, const void *b,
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
        return texts_equal(a, b);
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

INTERNAL bool item_equal_plain(const void *a, const void *b, const Ref__Type *type) {
    return item_equal(NULL, a, b, type);
}

/* `comparison` is NULL inside a struct, where all is plain. */
static bool field_equal(Comparison *comparison, const Ref__Field *field, const void *a,
                        const void *b) {
    bool equal = ref__field_count(field, a) == ref__field_count(field, b);
    if (field->flags & REF__UNCOMPARED) {
        return equal || field->shape != REF__CASE; /* which case a union has always counts */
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

bool ref__equal(const Ref *a, const Ref *b) {
    check_not_destroyed(a, "ref_equal");
    check_not_destroyed(b, "ref_equal");
    Comparison comparison = {.root = a};
    bool equal = objects_equal(&comparison, (Pair){a, b});
    for (Pair pair; equal && list_pop(&comparison.put_off, &pair, sizeof pair);) {
        equal = fields_equal(&comparison, pair);
    }
    list_free(&comparison.put_off, sizeof(Pair));
    table_free(comparison.assumed);
    return equal;
}
