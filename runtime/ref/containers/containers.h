/* What fields hold: single items, text, lists and hash tables. */
#ifndef REF__CONTAINERS_H
#define REF__CONTAINERS_H

#include "../core/core.h"

/* Items */

/* For the runtime's own tables: a pointer that holds no reference. */
static const Ref__Type address_type = {.kind = REF__UNSIGNED, .size = sizeof(void *)};

/* A number, bool, enum or flags. */
static inline bool is_scalar(const Ref__Type *type) {
    return type->kind <= REF__FLAGS;
}

INTERNAL uint64_t load_bits(const void *slot, size_t size);
INTERNAL void item_move(void *target, const void *source, size_t size);
INTERNAL bool extern_copy(void *target, const void *source, const Ref__Type *type);
INTERNAL bool text_is(const Ref__Text *text, const char *data, size_t length);
INTERNAL bool text_init(Ref__Text *text, const char *data, size_t length);

/* Lists */

INTERNAL char *list_slot(const Ref__List *list, size_t index, size_t size);
INTERNAL bool list_pop(Ref__List *list, void *value, size_t size);
INTERNAL void list_free(const Ref__List *list, size_t size);

/* Hashes */

INTERNAL void hashing_start(void);
INTERNAL uint64_t hash_step(uint64_t state, uint64_t value);
INTERNAL uint64_t hash_pair(uint64_t a, uint64_t b);
INTERNAL uint64_t hash_bytes(const char *data, size_t length);

/* Tables: see table.c. */

/* The key follows, and then the item. */
typedef struct Entry {
    union {
        uint32_t hash;
        uint32_t run_start; /* in the last of a run of gaps: the index of the first */
    };
    uint32_t gaps; /* 0, or how many may be skipped from here: in a run's first, all of it */
} Entry;

struct Ref__Table {
    const Ref__Type *key_type;
    const Ref__Type *item_type;
    uint32_t *buckets;
    size_t item_offset;
    size_t entry_size;
    uint32_t count;
    uint32_t used;     /* entries and gaps */
    uint32_t capacity; /* a power of two */
    uint64_t entries[];
};

/* A key that is being looked up: text, or the word of an integer, enum or pointer. */
typedef struct Key {
    const char *text;
    uint64_t bits; /* for text, its length */
    uint32_t hash;
} Key;

INTERNAL Key key_of_slot(const void *slot, const Ref__Type *type);
INTERNAL Ref__Table *table_new(const Ref__Type *key_type, const Ref__Type *item_type, size_t room);
INTERNAL void table_free(Ref__Table *table);
INTERNAL Entry *table_entry(const Ref__Table *table, size_t index);
INTERNAL Entry *table_next(const Ref__Table *table, size_t *cursor);
INTERNAL void *table_find(const Ref__Table *table, Key key);
INTERNAL Entry *table_append(Ref__Table *table, uint32_t hash);
INTERNAL void *entry_key(Entry *entry);
INTERNAL void *entry_item(const Ref__Table *table, Entry *entry);
INTERNAL void *address_find(const Ref__Table *table, const void *address);
INTERNAL void *address_add(Ref__Table **place, const void *address, const Ref__Type *item_type);

#endif
