/* What the tables say about fields and methods, and where items are stored. Include inspect.h. */
#ifndef REF__INSPECT_FIELDS_H
#define REF__INSPECT_FIELDS_H

#include "../events.h"

#include "../containers/exported.h"

#include <string.h>

static inline bool ref__is_text(const Ref__Type *type) {
    return type->kind == REF__STRING || type->kind == REF__BYTES;
}

static inline bool ref__is_container(const Ref__Field *field) {
    return field->shape != REF__SINGLE && field->shape != REF__CASE;
}

static inline bool ref__is_table(const Ref__Field *field) {
    return field->shape == REF__SET || field->shape == REF__MAP;
}

/* The type of a map's keys, or of a set's members. */
static inline const Ref__Type *ref__key_type(const Ref__Field *field) {
    return field->key ? field->key : field->item;
}

/* The declared class of the keys or the items that have this type. NULL for `Ref`. */
static inline const RefClass *ref__declared_class(const Ref__Field *field, const Ref__Type *type) {
    return ref__matches_by_value(type) ? type->value_key->cls : field->cls;
}

/* Whether it is a map whose keys have a text, as all but objects do. */
static inline bool ref__has_named_keys(const Ref__Field *field) {
    return field->key && field->key->kind != REF__OBJECT;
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

/* What a field may hold */

/* Whether an item may be a NULL object. */
static inline bool ref__item_is_nullable(const Ref__Type *type) {
    return type->nullable || type->kind == REF__WEAK;
}

/* Whether it is an optional or a weak reference. Only its spelling tells for some kinds. */
static inline bool ref__field_is_optional(const Ref__Field *field) {
    return field->shape == REF__SINGLE &&
           (field->presence || ref__item_is_nullable(field->item) ||
            strncmp(ref__field_type_text(field), "optional<", strlen("optional<")) == 0);
}

/* Whether a field's string may hold NULs. A key, a parameter or a container's string may not. */
static inline bool ref__field_keeps_nul(const Ref__Field *field) {
    return field->offset && (field->shape == REF__SINGLE || field->shape == REF__CASE);
}

/* Storage. `base` is the object or the struct that has the field. */

static inline Ref__Table **ref__field_table(const Ref__Field *field, const void *base) {
    return (Ref__Table **)ref__field_address(field, base);
}

/* Like ref__field_count(), but without the gaps that an emit leaves in a signal. */
static inline size_t ref__item_count(const Ref__Field *field, const void *base) {
    return field->shape == REF__SIGNAL ? ref__signal_count(ref__field_address(field, base))
                                       : ref__field_count(field, base);
}

/* Like ref__field_next(), likewise without the gaps. */
static inline bool ref__item_next(const Ref__Field *field, const void *base, Ref__Items *items) {
    while (ref__field_next(field, base, items)) {
        if (field->shape != REF__SIGNAL || ref__load_object(items->item)) {
            return true;
        }
    }
    return false;
}

/* The slot of a single field or a case. NULL if it is absent, whatever its default. */
static inline void *ref__field_slot(const Ref__Field *field, const void *base) {
    bool present = field->shape == REF__CASE
                       ? field == &((const Ref *)base)->ref__class->fields[ref__union_case(base)]
                       : !field->presence || ((const bool *)base)[field->presence];
    return present ? ref__field_address(field, base) : NULL;
}

/* The slot of an array's or a list's item, or NULL. */
static inline void *ref__field_slot_at(const Ref__Field *field, const void *base, size_t index) {
    char *first = ref__field_address(field, base);
    if (field->shape == REF__ARRAY) {
        return index < field->length ? first + (index * field->item->size) : NULL;
    }
    return ref__list_at((const Ref__List *)(void *)first, index, field->item->size);
}

/* The slot of the key, or of the set's member, given what ref__table_find() returned. */
static inline void *ref__key_beside(const Ref__Field *field, const void *item) {
    return (char *)item - ((ref__key_type(field)->size + 7) / 8 * 8);
}

/* For a struct. A member that has no default is zero. */
static inline void ref__store_defaults(void *slot, const Ref__Type *type) {
    if (type->defaults) {
        memcpy(slot, type->defaults, type->size);
    } else {
        memset(slot, 0, type->size);
    }
}

#endif
