/*
 * The containers layer: how fields store objects, and how lists, maps, sets and unions work.
 *
 * An *item* is one value in a field, and its *slot* is the address where it is stored. A *plain*
 * item is copied bit for bit and has nothing to release. A *table* is the hash table behind a map
 * or a set. It keeps *entries*, each a key with its item, in the order in which they were added.
 *
 * Releasing an item can run users' code, which may look at the container or change it. So every
 * function here finishes its change first, and releases last.
 */
#ifndef REF__CONTAINERS_CONTAINERS_H
#define REF__CONTAINERS_CONTAINERS_H

#include "../core/core.h"

#include "exported.h"

/* Items */

/* For the runtime's own tables: a pointer that holds no reference. */
static const Ref__Type address_type = {.kind = REF__UNSIGNED, .size = sizeof(void *)};

/*
 * Holds an item that is not plain on its way into or out of a slot. A mutator builds the new item
 * here first, as its argument may point into the container, and drops the old one from here last,
 * as that can run users' code.
 */
typedef union Item {
    Ref__Text text;
    Ref *object;
    RefWeak weak;
} Item;

static inline const char *load_string(const void *value) {
    return *(const char *const *)value;
}

/* Plain, or an extern that has no functions and so may be of any size. */
static inline bool is_bitwise(const Ref__Type *type) {
    return ref__is_plain(type) || (type->kind == REF__EXTERN && !type->copy && !type->free);
}

/* A number, bool, enum or flags. */
static inline bool is_scalar(const Ref__Type *type) {
    return type->kind <= REF__FLAGS;
}

/*
 * The bits of a float or a double, which are the same for both zeros and for every NaN. It does no
 * arithmetic on reals, so -ffast-math cannot change it.
 */
static inline uint64_t real_bits(const void *slot, size_t size) {
    uint64_t bits = load_bits(slot, size);
    uint64_t magnitude = bits & (size == sizeof(float) ? INT32_MAX : INT64_MAX);
    uint64_t infinity = size == sizeof(float) ? 0x7F800000 : UINT64_C(0x7FF0000000000000);
    if (REF__LIKELY(magnitude - 1 < infinity)) {
        return bits;
    }
    return magnitude ? infinity + 1 : 0;
}

INTERNAL void item_move(void *target, const void *source, size_t size);
INTERNAL const void *item_build(Item *item, const Ref__Type *type, const void *value);
INTERNAL void item_extract(Item *item, const void *slot, const Ref__Type *type);
INTERNAL void item_read(void *value, const void *slot, const Ref__Type *type);
INTERNAL bool item_matches(const void *slot, const Ref__Type *type, const void *value);
INTERNAL void weak_drop(RefWeak *slot);
INTERNAL bool extern_copy(void *target, const void *source, const Ref__Type *type);
INTERNAL bool item_equal_plain(const void *a, const void *b, const Ref__Type *type);

/* How to store into a shared object, which must share what it is given. ref_share() fills it in. */
typedef struct SharedStores {
    bool (*item_set)(void *slot, const Ref__Type *type, const void *value);
    bool (*list_insert)(Ref__List *list, const Ref__Type *type, size_t index, const void *value);
    bool (*table_put)(Ref__Table **place, const Ref__Type *key_type, const void *key,
                      const Ref__Type *item_type, const void *value);
} SharedStores;

INTERNAL const SharedStores *shared_stores; /* atomic */

static inline const SharedStores *shared_stores_for(const Ref *owner) {
    check_not_destroyed(owner, "change");
    return REF__ATOMIC_LOAD(&shared_stores, RELAXED);
}

/* Lists */

INTERNAL char *list_slot(const Ref__List *list, size_t index, size_t size);
INTERNAL bool list_pop(Ref__List *list, void *value, size_t size);
INTERNAL void list_free(const Ref__List *list, size_t size);
INTERNAL void list_set_stamp(Ref__List *list, size_t size, Ref__Stamp stamp);
INTERNAL bool list_allocate(Ref__List *list, uint32_t count, size_t size);
/* Tells loops of an insertion or a removal. An append needs no telling. */
INTERNAL void list_note_edit(Ref__List *list, size_t size, size_t index, bool is_insertion);

/* Hashes */

INTERNAL uint64_t hash_step(uint64_t state, uint64_t value);
INTERNAL uint64_t hash_pair(uint64_t a, uint64_t b);
INTERNAL uint64_t hash_bytes(const char *data, size_t length);

/* Tables: see table.c. */

/* The start of an entry. Its key follows, and then its item. A removed entry is a *gap*. */
typedef struct Entry {
    union {
        uint32_t hash;
        uint32_t run_start; /* in the last of a run of gaps: the index of the first */
    };
    uint32_t gaps; /* 0 in an entry; in a gap, how many gaps a walk may skip from here */
} Entry;

struct Ref__Table {
    const Ref__Type *key_type;
    const Ref__Type *item_type;
    uint32_t *buckets;
    size_t item_offset;
    size_t entry_size;
    uint32_t count;
    uint32_t used;        /* entries and gaps */
    uint32_t capacity;    /* a power of two */
    uint32_t moved;       /* how many entries the last compaction kept */
    uint32_t mark;        /* the index that table_at() reached last */
    uint32_t before_mark; /* how many entries lie before it, not counting gaps */
    size_t closed;        /* how many gaps have ever been closed */
    size_t first_cursor;  /* what ref__table_next() adds to serial numbers */
    uint64_t entries[];
};

/* A key that is being looked up: text, or the word of an integer, enum or pointer. */
typedef struct Key {
    const char *text;
    uint64_t bits; /* for text, its length */
    uint32_t hash;
} Key;

INTERNAL Key key_of_slot(const void *slot, const Ref__Type *type);
INTERNAL bool table_key(const Ref__Table *table, const Ref__Type *type, const void *value,
                        Key *key);
INTERNAL Ref__Table *table_new(const Ref__Type *key_type, const Ref__Type *item_type, size_t room);
INTERNAL void table_free(Ref__Table *table);
INTERNAL Entry *table_entry(const Ref__Table *table, size_t index);
INTERNAL Entry *table_next(const Ref__Table *table, size_t *cursor);
INTERNAL Entry *table_walk(const Ref__Table *table, size_t *cursor);
INTERNAL Entry *table_at(Ref__Table *table, size_t position, bool moves_mark);
INTERNAL void *table_find(const Ref__Table *table, Key key);
INTERNAL Entry *table_append(Ref__Table *table, uint32_t hash);
INTERNAL void table_remove_slot(Ref__Table **place, const void *slot);
INTERNAL void *entry_key(Entry *entry);
INTERNAL void *entry_item(const Ref__Table *table, Entry *entry);
INTERNAL void *address_find(const Ref__Table *table, const void *address);
INTERNAL void *address_add(Ref__Table **place, const void *address, const Ref__Type *item_type);

INTERNAL Entry *table_next_with_hash(const Ref__Table *table, uint32_t hash, uint32_t *probes);

/* Links back: see inverse.c. */

static inline RefWeak *link_in(const Ref *object, const Ref__Field *field) {
    return (RefWeak *)(void *)((char *)object + field->link_offset);
}

static inline bool is_held_by(const Ref *object, const Ref *holder, const Ref__Field *field) {
    return object && link_in(object, field)->ref__target == holder;
}

INTERNAL bool ancestors_exclude(const Ref *holder, const Ref *object);
INTERNAL bool holder_can_take(const Ref *holder, const Ref *object);
INTERNAL void held_release_all(Ref *holder, const Ref__Field *field);

static inline Ref__Table *field_table(const Ref__Field *field, const void *base) {
    return *(Ref__Table **)ref__field_address(field, base);
}

#endif
