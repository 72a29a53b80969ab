/* The hash of an object. It looks at no more than equality does, and only near the root. */

/* The root is at depth 0. Objects at this depth count by their class alone. */
#define HASH_DEPTH 3

/* Below the root, the most objects that a container is followed into. */
#define HASH_BREADTH 8

static uint64_t field_hash(const Ref__Field *field, const void *base, unsigned depth);

static uint64_t object_hash(const Ref *object, unsigned depth) {
    if (!object) {
        return 0;
    }
    const RefClass *cls = object->ref__class;
    uint64_t hash = hash_pair((uintptr_t)cls, 0);
    for (size_t i = 0; depth < HASH_DEPTH && i < cls->field_count; i++) {
        hash = hash_pair(hash, field_hash(ref__field_at(cls, i), object, depth));
    }
    return hash;
}

static uint64_t real_hash(double number) {
    if (__builtin_isnan(number)) {
        return 1;
    }
    return number == 0 ? 0 : load_bits(&number, sizeof number);
}

static uint64_t item_hash(const void *slot, const Ref__Type *type, unsigned depth) {
    uint64_t hash = 0;
    switch (type->kind) {
    case REF__OBJECT:
        return object_hash(ref__load_object(slot), depth + 1);
    case REF__STRING:
    case REF__BYTES:
        return hash_bytes(ref__text_data(slot), ref__text_length(slot));
    case REF__REAL:
        return real_hash(ref__load_real(slot, type));
    case REF__STRUCT:
        for (size_t i = 0; i < type->count; i++) {
            hash = hash_pair(hash, field_hash(&type->fields[i], slot, depth));
        }
        return hash;
    default:
        return load_bits(slot, type->size);
    }
}

static uint64_t field_hash(const Ref__Field *field, const void *base, unsigned depth) {
    if (field->flags & REF__UNCOMPARED) {
        return 0;
    }
    size_t count = ref__field_count(field, base);
    uint64_t hash = count;
    bool unordered = field_is_unordered(field);
    if (depth && field->item->kind == REF__OBJECT && count > HASH_BREADTH) {
        count = unordered ? 0 : HASH_BREADTH; /* a map has no first few that equal maps share */
    }
    for (Ref__Items items = {0}; count-- && ref__field_next(field, base, &items);) {
        uint64_t item = item_hash(items.item, field->item, depth);
        if (unordered) {
            hash += hash_pair(item, items.key ? item_hash(items.key, field->key, depth) : 0);
        } else {
            hash = hash_pair(hash, item);
        }
    }
    return hash;
}

uint64_t ref__hash(const Ref *object) {
    return object_hash(object, 0);
}
