/*
 * The accessors' rules, for add-ons that have only the tables. Private to refgen.
 *
 * A `value` or a `key` is the address of a struct, or else of a Ref__Value, and never points into
 * the list that is changing. What changes a field takes it on trust that the value fits and that
 * the field is not readonly, so ask first. Externs are left out.
 */
#ifndef REF__ACCESS_H
#define REF__ACCESS_H

#include "../inspect/inspect.h"

#include <string.h>

/* An item as accessors and methods take and give it. */
typedef union Ref__Value {
    uint64_t integer; /* only room: see ref__store_integer() */
    float single;
    double real;
    Ref *object;
    const char *string;
    RefBytes text; /* for a string too, which then has both its length and a final NUL */
} Ref__Value;

/* Enough for a value of the type, and for the next one to be aligned. */
static inline size_t ref__room_size(const Ref__Type *type) {
    size_t unit = sizeof(Ref__Value);
    return type->kind == REF__STRUCT ? (type->size + unit - 1) / unit * unit : unit;
}

static inline bool ref__is_container(const Ref__Field *field) {
    return field->shape != REF__SINGLE && field->shape != REF__CASE;
}

static inline bool ref__is_table(const Ref__Field *field) {
    return field->shape == REF__SET || field->shape == REF__MAP;
}

static inline bool ref__wraps_container(const RefClass *cls) {
    return cls->flags & REF__WRAPPER && ref__is_container(cls->fields);
}

/* Names */

static inline const char *ref__next_string(const char *string) {
    return string + strlen(string) + 1;
}

/* As the schema spells it, such as "list<Node>". */
static inline const char *ref__field_type_text(const Ref__Field *field) {
    return ref__next_string(field->name);
}

static inline const char *ref__field_meta(const Ref__Field *field, const char *key) {
    const char *each = ref__next_string(ref__field_type_text(field));
    while (*each && strcmp(each, key) != 0) {
        each = ref__next_string(ref__next_string(each));
    }
    return *each ? ref__next_string(each) : NULL;
}

static inline bool ref__name_is(const char *name, const char *text, size_t length) {
    return strlen(name) == length && memcmp(name, text, length) == 0;
}

/* Among a struct's members, a method's parameters or one level's fields. */
static inline const Ref__Field *ref__field_among(const Ref__Field *fields, size_t count,
                                                 const char *name, size_t length) {
    for (size_t i = 0; i < count; i++) {
        if (ref__name_is(fields[i].name, name, length)) {
            return &fields[i];
        }
    }
    return NULL;
}

/* A callback's one field is the runtime's own business. */
static inline size_t ref__visible_field_count(const RefClass *cls) {
    return cls->flags & REF__CALLBACK ? 0 : cls->field_count;
}

static inline const Ref__Field *ref__field_find(const RefClass *cls, const char *name,
                                                size_t length) {
    const Ref__Field *field = NULL;
    for (; cls && !field; cls = cls->parent) {
        size_t own = ref__visible_field_count(cls) - cls->inherited_count;
        field = ref__field_among(cls->fields, own, name, length);
    }
    return field;
}

static inline const Ref__Method *ref__method_find(const RefClass *cls, const char *name,
                                                  size_t length) {
    for (; cls; cls = cls->parent) {
        for (size_t i = 0; i < cls->details->signature_count; i++) {
            if (ref__name_is(cls->details->signatures[i].name, name, length)) {
                return &cls->details->signatures[i];
            }
        }
    }
    return NULL;
}

/* What fits */

/* An enum takes the numbers of its values, and flags take any combination of theirs. */
static inline bool ref__integer_fits(const Ref__Type *type, int64_t number) {
    size_t unused = 64 - (type->size * 8);
    uint64_t others = (uint64_t)number;
    switch (type->kind) {
    case REF__SIGNED:
        return (number < 0 ? ~number : number) <= INT64_MAX >> unused;
    case REF__UNSIGNED:
        return number >= 0 && (uint64_t)number <= UINT64_MAX >> unused;
    case REF__ENUM:
        return ref__enum_name(type, number) != NULL;
    case REF__FLAGS:
        for (size_t i = 0; i < type->count; i++) {
            others &= ~(uint64_t)type->values[i].number;
        }
        return !others;
    case REF__BOOL:
    case REF__REAL:
    case REF__NOTHING:
    case REF__STRUCT:
    case REF__STRING:
    case REF__BYTES:
    case REF__OBJECT:
    case REF__WEAK:
    case REF__EXTERN:
        break;
    }
    return false;
}

/* All but a finite number that a float would round to infinity. */
static inline bool ref__real_fits(const Ref__Type *type, double number) {
    double limit = 0x1.ffffffp127;
    return type->size != sizeof(float) || !__builtin_isfinite(number) ||
           (number < limit && number > -limit);
}

static inline void ref__store_real(void *slot, const Ref__Type *type, double number) {
    if (type->size == sizeof(float)) {
        *(float *)slot = (float)number;
    } else {
        *(double *)slot = number;
    }
}

/* For a struct. A member that has no default is zero. */
static inline void ref__store_defaults(void *slot, const Ref__Type *type) {
    if (type->defaults) {
        memcpy(slot, type->defaults, type->size);
    } else {
        memset(slot, 0, type->size);
    }
}

/* Whether an item may be a NULL object. */
static inline bool ref__item_is_nullable(const Ref__Type *type) {
    return type->nullable || type->kind == REF__WEAK;
}

/* For an item, a parameter or a result that is an object or a weak reference. */
static inline bool ref__object_fits(const Ref__Field *field, const Ref *object) {
    if (!object) {
        return ref__item_is_nullable(field->item);
    }
    return !field->cls || object->ref__class == field->cls ||
           ref__class_is_a(object->ref__class, field->cls);
}

/* Whether a field's string may hold NULs. A key, a parameter or a container's string may not. */
static inline bool ref__field_keeps_nul(const Ref__Field *field) {
    return field->offset && (field->shape == REF__SINGLE || field->shape == REF__CASE);
}

/* Whether a field of an object is an optional or a weak reference, and so can be cleared. */
static inline bool ref__field_is_optional(const Ref__Field *field) {
    return field->shape == REF__SINGLE && (field->presence || ref__item_is_nullable(field->item));
}

/* Reading. `base` is the object or the struct that has the field. */

static inline Ref__Table **ref__field_table(const Ref__Field *field, const void *base) {
    return (Ref__Table **)ref__field_address(field, base);
}

/* Like ref__field_count(), but without the gaps that an emit leaves in a signal. */
static inline size_t ref__item_count(const Ref__Field *field, const void *base) {
    return field->shape == REF__SIGNAL ? ref__signal_count(ref__field_address(field, base))
                                       : ref__field_count(field, base);
}

/* The slot of a single field or a case. NULL if it is absent, whatever its default. */
static inline void *ref__field_slot(const Ref__Field *field, const void *base) {
    bool present = field->shape == REF__CASE
                       ? field == &((const Ref *)base)->ref__class->fields[ref__union_case(base)]
                       : !field->presence || ((const bool *)base)[field->presence];
    return present ? ref__field_address(field, base) : NULL;
}

/* The slot of an array's or a list's item, or NULL. A plain one may be written in place. */
static inline void *ref__field_slot_at(const Ref__Field *field, const void *base, size_t index) {
    char *first = ref__field_address(field, base);
    if (field->shape == REF__ARRAY) {
        return index < field->length ? first + (index * field->item->size) : NULL;
    }
    return ref__list_at((const Ref__List *)(void *)first, index, field->item->size);
}

/* The slot of a map's item, or NULL. For a set, only whether it is NULL means anything. */
static inline void *ref__field_slot_of(const Ref__Field *field, const void *base, const void *key) {
    return ref__table_find(*ref__field_table(field, base), key);
}

/* What a getter would give for a slot: in `room` or, if it is plain, the slot itself. */
static inline const void *ref__slot_value(const void *slot, const Ref__Type *type,
                                          Ref__Value *room) {
    switch (type->kind) {
    case REF__STRING:
    case REF__BYTES:
        room->text = ref__text_bytes(slot);
        return room;
    case REF__WEAK:
        room->object = ref_weak_get(slot);
        return room;
    case REF__OBJECT:
    case REF__EXTERN:
    case REF__PLAIN_KINDS:
        break;
    }
    return slot;
}

/* Changing. A failure sets the last error and changes nothing. */

static inline bool ref__is_text(const Ref__Type *type) {
    return type->kind == REF__STRING || type->kind == REF__BYTES;
}

/* Sets a single field, or switches a union to a case. */
static inline bool ref__field_store(Ref *object, const Ref__Field *field, const void *value) {
    void *slot = ref__field_address(field, object);
    const char *text = NULL;
    size_t length = 0;
    if (ref__is_text(field->item)) {
        length = ((const Ref__Value *)value)->text.size;
        text = length ? (const char *)((const Ref__Value *)value)->text.data : "";
    }
    if (field->shape == REF__CASE) {
        uint32_t index = (uint32_t)(field - object->ref__class->fields);
        return text ? ref__case_set_text(object, index, text, length)
                    : ref__case_set(object, index, value);
    }
    if (ref__is_plain(field->item)) {
        memmove(slot, value, field->item->size);
    } else if (!text) {
        return ref__item_set(object, slot, field->item, value);
    } else if (!ref__text_set_n(slot, text, length)) {
        return false;
    }
    if (field->presence) {
        ((bool *)object)[field->presence] = true;
    }
    return true;
}

/* Empties an optional, a weak reference, a list, a set, a map or a signal. */
static inline bool ref__field_clear(Ref *object, const Ref__Field *field) {
    void *slot = ref__field_address(field, object);
    switch (field->shape) {
    case REF__SINGLE:
        if (!ref__field_is_optional(field)) {
            break;
        }
        if (field->presence) {
            ((bool *)object)[field->presence] = false;
        }
        if (ref__is_plain(field->item)) {
            memset(slot, 0, field->item->size);
        }
        ref__item_drop(slot, field->item);
        return true;
    case REF__LIST:
        ref__list_clear(slot, field->item);
        return true;
    case REF__SET:
    case REF__MAP:
        ref__table_clear(ref__field_table(field, object));
        return true;
    case REF__SIGNAL:
        ref__signal_clear(slot);
        return true;
    case REF__ARRAY:
    case REF__CASE:
        break;
    }
    return ref__fail(REF_ERROR_ARGUMENT);
}

/* Replaces an item of an array or a list. */
static inline bool ref__field_store_at(Ref *object, const Ref__Field *field, size_t index,
                                       const void *value) {
    void *slot = ref__field_slot_at(field, object, index);
    return slot ? ref__item_set(object, slot, field->item, value) : ref__fail(REF_ERROR_ARGUMENT);
}

/* For a list. */
static inline bool ref__field_insert(Ref *object, const Ref__Field *field, size_t index,
                                     const void *value) {
    return ref__list_insert(object, ref__field_address(field, object), field->item, index, value);
}

static inline bool ref__field_remove_at(Ref *object, const Ref__Field *field, size_t index) {
    return ref__list_remove_at(ref__field_address(field, object), field->item, index);
}

/* For a map, or for a set, whose member is the `key` and which ignores `value`. */
static inline bool ref__field_put(Ref *object, const Ref__Field *field, const void *key,
                                  const void *value) {
    Ref__Table **place = ref__field_table(field, object);
    return field->shape == REF__MAP
               ? ref__table_put(object, place, field->key, key, field->item, value)
               : ref__table_put(object, place, field->item, key, NULL, NULL);
}

static inline bool ref__field_remove(Ref *object, const Ref__Field *field, const void *key) {
    return ref__table_remove(ref__field_table(field, object), key);
}

#endif
