/* A union's one item. All its cases are stored at one place, after the current one's number. */
#include "containers.h"

static inline const Ref__Field *union_field(const Ref *object, uint32_t index) {
    return &object->ref__class->fields[index];
}

/* Moves in what is `stored`, which is of the case's type. */
static void union_switch(Ref *object, uint32_t index, const void *stored) {
    const Ref__Field *from = union_field(object, ref__union_case(object));
    const Ref__Field *to = union_field(object, index);
    Item old = {0};
    if (!is_bitwise(from->item)) {
        item_extract(&old, ref__field_address(from, object), from->item);
    }
    if (to->item->size) {
        memmove(ref__field_address(to, object), stored, to->item->size);
    }
    *(uint32_t *)(void *)(object + 1) = index;
    ref__item_drop(&old, from->item);
}

bool ref__case_set(void *object, uint32_t index, const void *value) {
    const Ref__Type *type = union_field(object, index)->item;
    Item fresh = {0};
    if (!is_bitwise(type)) {
        bool given = type->kind != REF__EXTERN || ref__require(ref__load_object(value) != NULL);
        if (!given || !ref__item_set(object, &fresh, type, value)) {
            return false;
        }
        value = &fresh;
    }
    union_switch(object, index, value);
    return true;
}

bool ref__case_set_text(void *object, uint32_t index, const char *data, size_t length) {
    Ref__Text fresh = {0};
    if (!ref__text_set_n(&fresh, data, length)) {
        return false;
    }
    union_switch(object, index, &fresh);
    return true;
}

void ref__case_take(void *object, uint32_t index, const void *value) {
    const Ref__Field *field = union_field(object, index);
    if (!ref__require(ref__load_object(value) != NULL)) {
        return;
    }
    if (ref__union_case(object) == index) {
        ref__extern_take(ref__field_address(field, object), field->item, value);
    } else {
        union_switch(object, index, value);
    }
}

void ref__union_destroy(Ref *object) {
    const Ref__Field *field = union_field(object, ref__union_case(object));
    ref__item_drop(ref__field_address(field, object), field->item);
}
