/* The hash of an object. It looks at no more than equality does, and only near the root. */

/* The root is at depth 0. Objects at this depth count by their class alone. */
#define HASH_DEPTH 3

/*
 * Below the root, where one object may be met any number of times, the most that is looked at: of
 * an object's fields, of a container's objects, of its values, and of the bytes at each end of a
 * text.
 */
#define HASH_FIELDS 32
#define HASH_OBJECTS 8
#define HASH_VALUES 256
#define HASH_BYTES ((size_t)512)

static uint64_t field_hash(const Ref__Field *field, const void *base, unsigned depth);

static uint64_t object_hash(const Ref *object, unsigned depth) {
    if (!object) {
        return 0;
    }
    const RefClass *cls = object->ref__class;
    uint64_t hash = hash_pair((uintptr_t)cls, 0);
    size_t count = depth && cls->field_count > HASH_FIELDS ? HASH_FIELDS : cls->field_count;
    for (size_t i = 0; depth < HASH_DEPTH && i < count; i++) {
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

static uint64_t text_hash(const Ref__Text *text, unsigned depth) {
    const char *data = ref__text_data(text);
    size_t length = ref__text_length(text);
    if (!depth || length <= 2 * HASH_BYTES) {
        return hash_bytes(data, length);
    }
    return hash_pair(hash_bytes(data, HASH_BYTES) + length,
                     hash_bytes(data + length - HASH_BYTES, HASH_BYTES));
}

static uint64_t item_hash(const void *slot, const Ref__Type *type, unsigned depth) {
    uint64_t hash = 0;
    switch (type->kind) {
    case REF__OBJECT:
        return object_hash(ref__load_object(slot), depth + 1);
    case REF__STRING:
    case REF__BYTES:
        return text_hash(slot, depth);
    case REF__REAL:
        return real_hash(ref__load_real(slot, type));
    case REF__STRUCT:
        for (size_t i = 0; i < type->count; i++) {
            hash = hash_pair(hash, field_hash(&type->fields[i], slot, depth));
        }
        return hash;
    case REF__BOOL:
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
    case REF__FLAGS:
        return load_bits(slot, type->size);
    case REF__NOTHING:
    case REF__WEAK:
    case REF__EXTERN:
        break;
    }
    return 0;
}

static uint64_t field_hash(const Ref__Field *field, const void *base, unsigned depth) {
    if (field->flags & REF__UNCOMPARED) {
        return field->shape == REF__CASE ? ref__field_count(field, base) : 0;
    }
    size_t count = ref__field_count(field, base);
    uint64_t hash = count;
    bool unordered = field_is_unordered(field);
    size_t most = field->item->kind == REF__OBJECT ? HASH_OBJECTS : HASH_VALUES;
    if (depth && count > most) {
        count = unordered ? 0 : most; /* a map has no first few that equal maps share */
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
