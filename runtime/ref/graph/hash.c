/*
 * The hash of an object. It reads a graph as the tree of all its paths, so that sharing and the
 * length of a cycle make no difference, just as in equality.
 *
 * The root is read in full. Each object that it holds may be met any number of times, so the work
 * on it is bounded: it is read whole if that takes few enough steps, and else in outline. The
 * number of steps does not depend on the order of a map, so equal objects are read in the same way.
 */
#include "graph.h"

/* The limits for reading an object whole. A step is a field, an item, or some bytes of text. */
#define WHOLE_DEPTH MAX_RECURSION
#define WHOLE_STEPS 4096
#define BYTES_PER_STEP 32

/*
 * The limits of an outline: its depth, the fields of an object, the objects or the values in a
 * container, and the bytes at each end of a text.
 */
#define OUTLINE_DEPTH 3
#define OUTLINE_FIELDS 32
#define OUTLINE_OBJECTS 8
#define OUTLINE_VALUES 256
#define OUTLINE_BYTES ((size_t)512)

typedef struct HashBudget {
    bool is_outline;
    bool is_spent;  /* the steps ran out, so the result means nothing */
    unsigned depth; /* the root's is 0; objects at the limit count by their class alone */
    size_t steps_left;
} HashBudget;

/* Returns false if there are not so many steps left. */
static inline bool budget_spend(HashBudget *budget, size_t steps) {
    if (!REF__LIKELY(steps <= budget->steps_left)) {
        budget->is_spent = true;
    }
    budget->steps_left -= steps;
    return !budget->is_spent;
}

static uint64_t object_hash(HashBudget *budget, const Ref *object);
static uint64_t struct_hash(HashBudget *budget, const void *slot, const Ref__Type *type);

static uint64_t child_hash(HashBudget *budget, const Ref *child) {
    if (!child || budget->is_spent) {
        return 0;
    }
    if (budget->depth) {
        budget->depth++;
        uint64_t hash = object_hash(budget, child);
        budget->depth--;
        return hash;
    }
    HashBudget whole = {.depth = 1, .steps_left = WHOLE_STEPS};
    uint64_t hash = object_hash(&whole, child);
    HashBudget outline = {.is_outline = true, .depth = 1, .steps_left = SIZE_MAX};
    return whole.is_spent ? object_hash(&outline, child) : hash;
}

static inline uint64_t scalar_hash(const void *slot, const Ref__Type *type) {
    return type->kind == REF__REAL ? real_bits(slot, type->size) : load_bits(slot, type->size);
}

REF__ALWAYS_INLINE uint64_t text_hash(HashBudget *budget, const Ref__Text *text) {
    const char *data = ref__text_data(text);
    size_t length = ref__text_length(text);
    if (length > 2 * OUTLINE_BYTES && budget->is_outline) {
        return hash_pair(ref__hash_bytes(data, OUTLINE_BYTES) + length,
                         ref__hash_bytes(data + length - OUTLINE_BYTES, OUTLINE_BYTES));
    }
    return budget_spend(budget, length / BYTES_PER_STEP) ? hash_bytes(data, length) : 0;
}

REF__ALWAYS_INLINE uint64_t item_hash(HashBudget *budget, const void *slot, const Ref__Type *type) {
    switch (type->kind) {
    case REF__OBJECT:
        return child_hash(budget, ref__load_object(slot));
    case REF__STRING:
    case REF__BYTES:
        return text_hash(budget, slot);
    case REF__STRUCT:
        return struct_hash(budget, slot, type);
    case REF__BOOL:
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
    case REF__REAL:
    case REF__FLAGS:
        return scalar_hash(slot, type);
    case REF__NOTHING:
    case REF__WEAK:
    case REF__EXTERN:
        break;
    }
    return 0;
}

OUT_OF_LINE static uint64_t any_field_hash(HashBudget *budget, const Ref__Field *field,
                                           const void *base) {
    if (field->flags & REF__UNCOMPARED) {
        return field->shape == REF__CASE ? ref__field_count(field, base) : 0;
    }
    size_t count = ref__field_count(field, base);
    uint64_t hash = count;
    bool unordered = field_is_unordered(field);
    bool has_objects = field->item->kind == REF__OBJECT || field_has_object_keys(field);
    size_t most = has_objects ? OUTLINE_OBJECTS : OUTLINE_VALUES;
    if (budget->is_outline && count > most) {
        count = unordered ? 0 : most; /* a map has no first few that equal maps share */
    }
    budget_spend(budget, count);
    Ref__Items items = {0};
    while (count-- && !budget->is_spent && ref__field_next(field, base, &items)) {
        uint64_t item = item_hash(budget, items.item, field->item);
        if (unordered) {
            hash += hash_pair(item, items.key ? item_hash(budget, items.key, field->key) : 0);
        } else {
            hash = hash_step(hash, item);
        }
    }
    return hash;
}

/* Equal integers have equal bytes. An outline has only the first so many. */
REF__ALWAYS_INLINE uint64_t integers_hash(HashBudget *budget, const Ref__List *list, size_t size) {
    size_t count =
        budget->is_outline && list->count > OUTLINE_VALUES ? OUTLINE_VALUES : list->count;
    return count && budget_spend(budget, count)
               ? hash_bytes(list->items, count * size) + list->count
               : 0;
}

OUT_OF_LINE static uint64_t scalars_hash(HashBudget *budget, const Ref__List *list,
                                         const Ref__Type *type) {
    uint64_t hash = list->count;
    size_t count = budget_spend(budget, list->count) ? list->count : 0;
    for (size_t i = 0; i < count; i++) {
        hash = hash_step(hash, scalar_hash(list_slot(list, i, type->size), type));
    }
    return hash;
}

REF__ALWAYS_INLINE uint64_t field_hash(HashBudget *budget, const Ref__Field *field,
                                       const void *base) {
    const void *slot = ref__field_address(field, base);
    const Ref__Type *type = field->item;
    if (REF__LIKELY(field_is_simple(field))) {
        return is_scalar(type) ? scalar_hash(slot, type) : item_hash(budget, slot, type);
    }
    bool is_whole_list =
        field->shape == REF__LIST && !(field->flags & REF__UNCOMPARED) && !budget->is_outline;
    return is_whole_list && is_scalar(type) ? scalars_hash(budget, slot, type)
                                            : any_field_hash(budget, field, base);
}

static uint64_t struct_hash(HashBudget *budget, const void *slot, const Ref__Type *type) {
    uint64_t hash = 0;
    size_t count = budget_spend(budget, type->count) ? type->count : 0;
    for (size_t i = 0; i < count; i++) {
        hash = hash_step(hash, field_hash(budget, &type->fields[i], slot));
    }
    return hash;
}

/* For an object whose class has a `compared` list. */
static inline uint64_t listed_values_hash(HashBudget *budget, const Ref *object, uint64_t hash) {
    static const Ref__Field object_list = {.item = &ref__object_type, .shape = REF__LIST};
    const Ref__Compared *each = object->ref__class->compared;
    const char *base = (const char *)object;
    for (; each->form == REF__COMPARED_INTEGER; each++) {
        hash = hash_step(hash, load_bits(base + each->offset, each->size));
    }
    for (; each->form == REF__COMPARED_REAL; each++) {
        hash = hash_step(hash, each->size == sizeof(float)
                                   ? real_bits(base + each->offset, sizeof(float))
                                   : real_bits(base + each->offset, sizeof(double)));
    }
    for (; each->form == REF__COMPARED_TEXT; each++) {
        hash = hash_step(hash, text_hash(budget, (const void *)(base + each->offset)));
    }
    for (; each->form == REF__COMPARED_INTEGERS; each++) {
        hash =
            hash_step(hash, integers_hash(budget, (const void *)(base + each->offset), each->size));
    }
    for (; each->form == REF__COMPARED_OBJECT; each++) {
        hash = hash_step(hash, child_hash(budget, ref__load_object(base + each->offset)));
    }
    for (; each->form == REF__COMPARED_LIST; each++) {
        hash = hash_step(hash, any_field_hash(budget, &object_list, base + each->offset));
    }
    for (; each->form == REF__COMPARED_FIELD; each++) {
        const Ref__Field *field = ref__field_at(object->ref__class, each->offset);
        hash = hash_step(hash, field_hash(budget, field, object));
    }
    return hash;
}

static uint64_t object_hash(HashBudget *budget, const Ref *object) {
    const RefClass *cls = object->ref__class;
    size_t count = cls->field_count;
    if (budget->depth == (budget->is_outline ? OUTLINE_DEPTH : WHOLE_DEPTH)) {
        count = 0;
    } else if (budget->is_outline && count > OUTLINE_FIELDS) {
        count = OUTLINE_FIELDS;
    }
    count = budget_spend(budget, count) ? count : 0;
    uint64_t hash = (uintptr_t)cls;
    if (count && cls->compared) {
        return hash_step(listed_values_hash(budget, object, hash), 0);
    }
    for (size_t i = 0; i < count; i++) {
        hash = hash_step(hash, field_hash(budget, ref__field_at(cls, i), object));
    }
    return hash_step(hash, 0); /* this spreads the last value over every bit */
}

uint64_t ref__hash(const Ref *object) {
    check_not_destroyed(object, "ref_hash");
    return object ? object_hash(&(HashBudget){.steps_left = SIZE_MAX}, object) : 0;
}
