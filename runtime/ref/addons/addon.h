/* What the runtime shares with the standard values' helpers and with add-ons. Private to refgen. */
#ifndef REF__ADDON_H
#define REF__ADDON_H

#include "../generated.h"

/* Memory. A size is never 0, and a block is freed with the size that it was given. */

void *ref__allocate(size_t size);
void ref__free(void *block, size_t size);
/* The block is NULL if `old_size` is 0. On failure it stays as it was. */
void *ref__grow(void *block, size_t old_size, size_t new_size);

/* Items */

/* Copied bit for bit, with nothing to release. */
static inline bool ref__is_plain(const Ref__Type *type) {
    return type->kind <= REF__STRUCT;
}

/* A strong or a weak one. */
static inline bool ref__is_reference(const Ref__Type *type) {
    return type->kind == REF__OBJECT || type->kind == REF__WEAK;
}

/* Tables */

/* Mixed with a secret, which is drawn at the runtime's first allocation. */
uint64_t ref__hash_bytes(const char *data, size_t length);

/*
 * The slot of a key's item, which starts as zeros if the key is new. NULL if memory ran out.
 * The key is `size` bytes: a plain value, or the characters of a string.
 */
void *ref__table_add(Ref__Table **place, const Ref__Type *key_type, const void *key, size_t size,
                     const Ref__Type *item_type);

/* Classes */

/* The ancestor that has `depth` ancestors of its own, or the class itself if it is no deeper. */
static inline const RefClass *ref__level_at(const RefClass *cls, uint32_t depth) {
    while (cls->depth > depth) {
        cls = cls->parent;
    }
    return cls;
}

/* Whether `cls` is `base`, descends from it or implements it. */
bool ref__class_is_a(const RefClass *cls, const RefClass *base);

/*
 * Visits the modules that are loaded, oldest first, until `visit` gives false. True if none did.
 * It holds a lock meanwhile, so `visit` may allocate but not call this or run users' code.
 */
bool ref__each_module(bool (*visit)(const Ref__Module *module, void *context), void *context);

/* Runs each level's load hook, or else its init hook, base first, until one refuses. */
bool ref__object_load(Ref *object);

/* The index of the case that a union has. Its number comes straight after the header. */
static inline uint32_t ref__union_case(const Ref *object) {
    return *(const uint32_t *)(const void *)(object + 1);
}

/* Fields. `base` is the address of the object or struct that has the field. */

/* Counts inherited fields first. */
static inline const Ref__Field *ref__field_at(const RefClass *cls, size_t index) {
    while (index < cls->inherited_count) {
        cls = cls->parent;
    }
    return &cls->fields[index - cls->inherited_count];
}

static inline void *ref__field_address(const Ref__Field *field, const void *base) {
    return (char *)base + field->offset;
}

/* A place among a field's items. It starts as `{0}`, and survives changes to the field. */
typedef struct Ref__Items {
    size_t position;
    const void *key; /* the slot of a map's key, else NULL */
    const void *item;
} Ref__Items;

/* A single field has one item, which may be a NULL pointer, or none if its `presence` is false. */
size_t ref__field_count(const Ref__Field *field, const void *base);
bool ref__field_next(const Ref__Field *field, const void *base, Ref__Items *items);

/*
 * REF_DEBUG counts the references that fields hold, and generated.h's functions do that themselves.
 *  - Whoever puts an owned reference straight into a field calls ref__field_holds(). Leaving it
 *    out only weakens the check.
 *  - A reference leaves a field only through ref__object_drop(), ref__item_drop(), or the functions
 *    of lists and tables. To move one out, retain it and then drop the slot.
 */
void ref__field_holds_checked(Ref *object);

static inline Ref *ref__field_holds(Ref *object) {
    if (object && !REF__LIKELY(!(ref__load_count(object) & REF__CHECKED))) {
        ref__field_holds_checked(object);
    }
    return object;
}

/* A bool, integer, enum or flags of any width. A signed one is sign-extended. */
uint64_t ref__load_integer(const void *slot, const Ref__Type *type);
void ref__store_integer(void *slot, const Ref__Type *type, uint64_t number);
double ref__load_real(const void *slot, const Ref__Type *type);

/* The fewest digits that read back as the same float or double, with a '.' in every locale. */
#define REF__REAL_TEXT_SIZE 48
void ref__format_real(char text[REF__REAL_TEXT_SIZE], double number, bool single);

/* `data` may point into the text itself. Takes amortised constant time for each byte. */
bool ref__text_append(Ref__Text *text, const char *data, size_t length);

#endif
