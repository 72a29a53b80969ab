/* One item, wherever it is stored: what single fields, lists and tables have in common. */
#include "containers.h"

/* A memcpy that makes no call for the common sizes. */
INTERNAL inline void item_move(void *target, const void *source, size_t size) {
    if (size == sizeof(uint64_t)) {
        memcpy(target, source, sizeof(uint64_t));
    } else if (size == sizeof(uint32_t)) {
        memcpy(target, source, sizeof(uint32_t));
    } else if (size == sizeof(Ref__Text)) {
        memcpy(target, source, sizeof(Ref__Text));
    } else {
        memcpy(target, source, size);
    }
}

INTERNAL bool extern_copy(void *target, const void *source, const Ref__Type *type) {
    if (is_bitwise(type)) {
        memcpy(target, source, type->size);
        return true;
    }
    ref__store_object(target, NULL);
    if (!ref__load_object(source)) {
        return true;
    }
    type->copy(target, source);
    return ref__load_object(target) || ref__fail(REF_ERROR_HOOK);
}

/* Returns the stored form of `value`, which is in `item` unless it is plain, or NULL on failure. */
INTERNAL inline const void *item_build(Item *item, const Ref__Type *type, const void *value) {
    if (ref__is_plain(type)) {
        return value;
    }
    bool built = false;
    Ref *object = ref__load_object(value);
    *item = (Item){0};
    switch (type->kind) {
    case REF__OBJECT:
        built = object ? can_be_held(object, "store") : ref__require(type->nullable);
        item->object = built ? field_retain(object) : NULL;
        break;
    case REF__WEAK:
        built = !object || (can_be_held(object, "store") && ref__weak_set(&item->weak, object));
        break;
    case REF__STRING:
        built = ref__text_set(&item->text, load_string(value));
        break;
    case REF__BYTES:
        built = ref__text_set_bytes(&item->text, *(const RefBytes *)value);
        break;
    case REF__EXTERN:
        built = extern_copy(item, value, type);
        break;
    case REF__PLAIN_KINDS:
        break;
    }
    return built ? item : NULL;
}

/* Moves what needs dropping out of a slot that is about to be overwritten. */
INTERNAL inline void item_extract(Item *item, const void *slot, const Ref__Type *type) {
    switch (type->kind) {
    case REF__STRING:
    case REF__BYTES:
        item->text = *(const Ref__Text *)slot;
        break;
    case REF__OBJECT:
    case REF__WEAK:
    case REF__EXTERN:
        item->object = ref__load_object(slot);
        break;
    case REF__PLAIN_KINDS:
        break;
    }
}

void ref__object_drop(void *slot) {
    Ref *object = ref__load_object(slot);
    if (object) {
        ref__store_object(slot, NULL);
        field_release(object);
    }
}

OUT_OF_LINE static void weak_drop_slowly(RefWeak *slot) {
    ref_weak_clear(slot);
}

/* As ref_weak_clear(), with a short cut for a target that only this thread can change. */
INTERNAL inline void weak_drop(RefWeak *slot) {
    Ref *target = slot->ref__target;
    if (!target) {
        return;
    }
    uint32_t extra = load_extra(target);
    if (REF__LIKELY(!(extra & (EXTRA_DESTROYED | EXTRA_CHECKED)) && !is_shared(target))) {
        slot->ref__target = NULL;
        target->ref__extra = extra - REF__ONE_WEAK;
    } else {
        weak_drop_slowly(slot);
    }
}

void ref__weak_drop(RefWeak *slot) {
    weak_drop(slot);
}

void ref__extern_take(void *slot, const Ref__Type *type, const void *value) {
    Ref *old = ref__load_object(slot);
    Ref *taken = ref__load_object(value);
    ref__store_object(slot, taken);
    if (old && old != taken && type->free) {
        type->free((void *)&old);
    }
}

void ref__item_drop(void *slot, const Ref__Type *type) {
    switch (type->kind) {
    case REF__OBJECT:
        ref__object_drop(slot);
        break;
    case REF__STRING:
    case REF__BYTES:
        ref__text_drop(slot);
        break;
    case REF__WEAK:
        ref_weak_clear(slot);
        break;
    case REF__EXTERN:
        if (!is_bitwise(type)) {
            ref__extern_take(slot, type, (const void *)&(void *){NULL});
        }
        break;
    case REF__PLAIN_KINDS:
        break;
    }
}

bool ref__item_set(const void *owner, void *slot, const Ref__Type *type, const void *value) {
    if (owner && is_shared(owner)) {
        return shared_stores_for(owner)->item_set(slot, type, value);
    }
    Item fresh;
    Item old;
    const void *stored = item_build(&fresh, type, value);
    if (!stored) {
        return false;
    }
    item_extract(&old, slot, type);
    item_move(slot, stored, type->size);
    ref__item_drop(&old, type);
    return true;
}

bool ref__reference_set_slow(const void *owner, void *slot, const Ref__Type *type, Ref *object) {
    return ref__item_set(owner, slot, type, (const void *)&object);
}

/* Writes the item to `value`, if that is not NULL, in the form that accessors return. */
INTERNAL void item_read(void *value, const void *slot, const Ref__Type *type) {
    if (!value) {
        return;
    }
    switch (type->kind) {
    case REF__STRING:
        *(const char **)value = ref__text_data(slot);
        break;
    case REF__BYTES:
        *(RefBytes *)value = ref__text_bytes(slot);
        break;
    case REF__WEAK:
        ref__store_object(value, ref_weak_get(slot));
        break;
    case REF__OBJECT:
    case REF__EXTERN:
    case REF__PLAIN_KINDS:
        item_move(value, slot, type->size);
        break;
    }
}

/* Objects match by identity. */
INTERNAL bool item_matches(const void *slot, const Ref__Type *type, const void *value) {
    switch (type->kind) {
    case REF__STRING:
        return load_string(value) && strcmp(ref__text_data(slot), load_string(value)) == 0;
    case REF__OBJECT:
        return ref__load_object(slot) == ref__load_object(value);
    case REF__WEAK:
        return weak_peek(slot) == ref__load_object(value);
    case REF__PLAIN_KINDS:
        return item_equal_plain(slot, value, type);
    case REF__BYTES:
    case REF__EXTERN:
        break; /* no list holds these */
    }
    return false;
}
