/* Numbering objects. */
#include "../containers/containers.h"

#include "inspect.h"

size_t ref__numbering_find(const Ref__Numbering *numbering, const Ref *object) {
    const size_t *number = address_find(numbering->numbers, object);
    return number ? *number : REF__NO_NUMBER;
}

size_t ref__numbering_add(Ref__Numbering *numbering, const Ref *object) {
    static const Ref__Type number_type = {.kind = REF__UNSIGNED, .size = sizeof(size_t)};
    size_t count = ref__numbering_count(numbering);
    size_t *number = ref__buffer_reserve(&numbering->objects, sizeof(Ref *))
                         ? address_add(&numbering->numbers, object, &number_type)
                         : NULL;
    if (number && ref__table_count(numbering->numbers) > count) {
        *number = count;
        ref__buffer_push(&numbering->objects, (const void *)&object, sizeof(Ref *));
    }
    return number ? *number : REF__NO_NUMBER;
}

static bool numbering_add_slot(Ref__Numbering *numbering, const void *slot, const Ref__Type *type) {
    const Ref *object = type && type->kind == REF__OBJECT ? ref__load_object(slot) : NULL;
    return !object || ref__numbering_add(numbering, object) != REF__NO_NUMBER;
}

static bool numbering_add_field(Ref__Numbering *numbering, const Ref *object,
                                const Ref__Field *field) {
    bool holds_objects =
        field->item->kind == REF__OBJECT || (field->key && field->key->kind == REF__OBJECT);
    for (Ref__Items items = {0}; holds_objects && ref__field_next(field, object, &items);) {
        if (!numbering_add_slot(numbering, items.key, field->key) ||
            !numbering_add_slot(numbering, items.item, field->item)) {
            return false;
        }
    }
    return true;
}

bool ref__numbering_reach(Ref__Numbering *numbering, const Ref *root, uint32_t skipped) {
    size_t next = ref__numbering_count(numbering);
    bool going = !root || ref__numbering_add(numbering, root) != REF__NO_NUMBER;
    for (; going && next < ref__numbering_count(numbering); next++) {
        const Ref *object = ref__numbering_at(numbering, next);
        for (size_t i = 0; going && i < object->ref__class->field_count; i++) {
            const Ref__Field *field = ref__field_at(object->ref__class, i);
            going = field->flags & skipped || numbering_add_field(numbering, object, field);
        }
    }
    return going;
}

void ref__numbering_free(Ref__Numbering *numbering) {
    ref__buffer_free(&numbering->objects);
    ref__table_clear(&numbering->numbers);
}
