/* The items of any field, found through its row in the class's table. */
#include "containers.h"

size_t ref__field_count(const Ref__Field *field, const void *base) {
    switch (field->shape) {
    case REF__SINGLE:
        return !field->presence || ((const bool *)base)[field->presence];
    case REF__CASE:
        return field == &((const Ref *)base)->ref__class->fields[ref__union_case(base)];
    case REF__ARRAY:
        return field->length;
    case REF__LIST:
    case REF__SIGNAL:
        return ((const Ref__List *)ref__field_address(field, base))->count;
    case REF__SET:
    case REF__MAP:
        break;
    }
    return ref__table_count(field_table(field, base));
}

static bool field_next_entry(const Ref__Field *field, const void *base, Ref__Items *items) {
    const Ref__Table *table = field_table(field, base);
    Entry *entry = table_walk(table, &items->position);
    if (entry) {
        items->key = field->shape == REF__MAP ? entry_key(entry) : NULL;
        items->item = field->shape == REF__MAP ? entry_item(table, entry) : entry_key(entry);
    }
    return entry != NULL;
}

bool ref__field_next(const Ref__Field *field, const void *base, Ref__Items *items) {
    const void *first = ref__field_address(field, base);
    switch (field->shape) {
    case REF__SET:
    case REF__MAP:
        return field_next_entry(field, base, items);
    case REF__LIST:
    case REF__SIGNAL:
        first = ((const Ref__List *)first)->items;
        break;
    case REF__SINGLE:
    case REF__CASE:
    case REF__ARRAY:
        break;
    }
    if (items->position >= ref__field_count(field, base)) {
        return false;
    }
    items->key = NULL;
    items->item = (const char *)first + (items->position++ * field->item->size);
    return true;
}

/* Compares plain items as ref_equal() does: NaN equals NaN, and padding is ignored. */
INTERNAL bool item_equal_plain(const void *a, const void *b, const Ref__Type *type) {
    if (type->kind == REF__REAL) {
        return real_bits(a, type->size) == real_bits(b, type->size);
    }
    if (type->kind != REF__STRUCT) {
        return !type->size || load_bits(a, type->size) == load_bits(b, type->size);
    }
    for (const Ref__Field *member = type->fields; member < type->fields + type->count; member++) {
        size_t count = member->flags & REF__UNCOMPARED ? 0 : ref__field_count(member, a);
        for (size_t i = 0; i < count; i++) {
            size_t offset = member->offset + (i * member->item->size);
            if (!item_equal_plain((const char *)a + offset, (const char *)b + offset,
                                  member->item)) {
                return false;
            }
        }
    }
    return true;
}
