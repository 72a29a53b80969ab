/*
 * Hash tables that keep insertion order, for maps, sets and the runtime's own bookkeeping.
 *
 * One block holds the header, the entries in order, and the buckets, which are probed in turn and
 * are at most half full. A bucket holds an entry's index plus one, under the high bits of its hash,
 * so a search seldom touches an entry other than the one it seeks. Removal leaves a gap, and gaps
 * are closed when an insertion finds no room.
 *
 * A walk's cursor must survive that, so it is not an index but a *serial number*: how many entries
 * had been added before this one. For an entry that is newer than the last compaction, this is its
 * index plus the number of gaps closed. The older ones' numbers are listed at the end of the block.
 *
 * Clearing frees the block. So that a user's walk still meets what is added afterwards, a new
 * table's cursors start above those of every table that the thread has cleared.
 */
#include "containers.h"

#define MIN_TABLE_CAPACITY 4
#define MAX_TABLE_CAPACITY (UINT32_C(1) << 30)
#define BUCKETS_PER_ENTRY 2
#define VACATED UINT32_MAX /* a bucket that searches must go past; an unused one is 0 */

static PER_THREAD size_t last_cleared_cursor;

static inline Key key_of_text(const char *text, size_t length) {
    return (Key){text, length, (uint32_t)hash_bytes(text, length)};
}

static inline Key key_of_word(uint64_t word) {
    return (Key){NULL, word, (uint32_t)hash_pair(word, 0)};
}

/* As ref__word() does, for a size that is not a constant. */
static inline Key key_of_bits(const void *key, size_t size) {
    return key_of_word(load_bits(key, size) << (IS_BIG_ENDIAN ? 64 - (8 * size) : 0));
}

/* A NULL string makes a key that matches nothing, as its length is impossible. */
static inline Key key_of_value(const void *value, const Ref__Type *type) {
    if (type->kind != REF__STRING) {
        return key_of_bits(value, type->size);
    }
    const char *text = load_string(value);
    return text ? key_of_text(text, strlen(text)) : (Key){"", UINT64_MAX, 0};
}

INTERNAL inline Key key_of_slot(const void *slot, const Ref__Type *type) {
    return type->kind == REF__STRING ? key_of_text(ref__text_data(slot), ref__text_length(slot))
                                     : key_of_bits(slot, type->size);
}

INTERNAL inline Entry *table_entry(const Ref__Table *table, size_t index) {
    return (Entry *)(void *)((char *)table->entries + (index * table->entry_size));
}

INTERNAL inline void *entry_key(Entry *entry) {
    return entry + 1;
}

INTERNAL inline void *entry_item(const Ref__Table *table, Entry *entry) {
    return (char *)entry + table->item_offset;
}

/* The bits of a hash that choose a bucket, and of a bucket that choose an entry. */
static inline uint32_t table_mask(const Ref__Table *table) {
    return (table->capacity * BUCKETS_PER_ENTRY) - 1;
}

static inline Entry *bucket_entry(const Ref__Table *table, uint32_t bucket) {
    return table_entry(table, (bucket & table_mask(table)) - 1);
}

static inline size_t table_block_size(size_t capacity, size_t entry_size, size_t moved) {
    return sizeof(Ref__Table) + (capacity * (entry_size + BUCKETS_PER_ENTRY * sizeof(uint32_t))) +
           (moved * sizeof(size_t));
}

static inline size_t *table_serials(const Ref__Table *table) {
    return (size_t *)(void *)((char *)table +
                              table_block_size(table->capacity, table->entry_size, 0));
}

static size_t round_to_word(size_t size) {
    return (size + 7) & ~(size_t)7;
}

static bool table_can_hold(size_t capacity, size_t entry_size) {
    size_t most_for_each = entry_size + (BUCKETS_PER_ENTRY * sizeof(uint32_t)) + sizeof(size_t);
    return capacity <= MAX_TABLE_CAPACITY ? memory_can_hold(capacity, most_for_each)
                                          : ref__fail(REF_ERROR_MEMORY);
}

static void table_clear_buckets(Ref__Table *table) {
    table->buckets = (uint32_t *)table_entry(table, table->capacity);
    memset(table->buckets, 0, (size_t)table->capacity * BUCKETS_PER_ENTRY * sizeof(uint32_t));
}

static Ref__Table *table_allocate(const Ref__Type *key_type, const Ref__Type *item_type,
                                  size_t room, uint32_t moved) {
    size_t item_offset = sizeof(Entry) + round_to_word(key_type->size);
    size_t entry_size = item_offset + (item_type ? round_to_word(item_type->size) : 0);
    uint32_t capacity = MIN_TABLE_CAPACITY;
    while (capacity < room && capacity <= MAX_TABLE_CAPACITY) {
        capacity *= 2;
    }
    if (!table_can_hold(capacity, entry_size)) {
        return NULL;
    }
    Ref__Table *table = memory_allocate(table_block_size(capacity, entry_size, moved));
    if (table) {
        *table = (Ref__Table){.key_type = key_type,
                              .item_type = item_type,
                              .item_offset = item_offset,
                              .entry_size = entry_size,
                              .capacity = capacity,
                              .moved = moved,
                              .first_cursor = OWN(last_cleared_cursor)};
        table_clear_buckets(table);
    }
    return table;
}

INTERNAL Ref__Table *table_new(const Ref__Type *key_type, const Ref__Type *item_type, size_t room) {
    return table_allocate(key_type, item_type, room, 0);
}

/* Frees the block, and releases none of the items. */
INTERNAL void table_free(Ref__Table *table) {
    if (table) {
        memory_free(table, table_block_size(table->capacity, table->entry_size, table->moved));
    }
}

/* Returns the entry at or after the index `cursor`, which moves past it, or NULL at the end. */
INTERNAL inline Entry *table_next(const Ref__Table *table, size_t *cursor) {
    for (size_t i = *cursor; table && i < table->used;) {
        Entry *entry = table_entry(table, i);
        if (!entry->gaps) {
            *cursor = i + 1;
            return entry;
        }
        i += entry->gaps;
    }
    return NULL;
}

static inline size_t table_serial_at(const Ref__Table *table, size_t index) {
    return index < table->moved ? table_serials(table)[index] : index + table->closed;
}

/* The index of the first entry or gap whose serial number is at least this. */
static size_t table_index_of_serial(const Ref__Table *table, size_t serial) {
    size_t low = serial > table->closed ? serial - table->closed : 0;
    size_t high = serial < table->moved ? serial : table->moved;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (table_serials(table)[middle] < serial) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* As table_next(), with a cursor that stays right whatever is added or removed. */
INTERNAL inline Entry *table_walk(const Ref__Table *table, size_t *cursor) {
    if (REF__LIKELY(!table || !table->closed)) {
        return table_next(table, cursor);
    }
    size_t index = table_index_of_serial(table, *cursor);
    Entry *entry = table_next(table, &index);
    if (entry) {
        *cursor = table_serial_at(table, index - 1) + 1;
    }
    return entry;
}

/* The entry that a walk would meet at `position`, or NULL. Going on from the mark is quick. */
INTERNAL Entry *table_at(Ref__Table *table, size_t position, bool moves_mark) {
    if (!table || position >= table->count) {
        return NULL;
    }
    if (table->count == table->used) {
        return table_entry(table, position);
    }
    bool is_nearer_start = position < table->before_mark / 2;
    size_t index = is_nearer_start ? 0 : table->mark;
    size_t before = is_nearer_start ? 0 : table->before_mark;
    while (before > position) {
        before -= !table_entry(table, --index)->gaps;
    }
    Entry *entry = table_next(table, &index);
    for (; before < position; before++) {
        entry = table_next(table, &index);
    }
    if (moves_mark) {
        table->mark = (uint32_t)index - 1;
        table->before_mark = (uint32_t)position;
    }
    return entry;
}

static inline bool entry_has_key(Entry *entry, Key key) {
    const void *stored = entry_key(entry);
    return key.text ? text_is(stored, key.text, (size_t)key.bits)
                    : load_bits(stored, sizeof key.bits) == key.bits;
}

/* Returns the key's bucket or, if it is missing, the unused one where the search ended. */
REF__ALWAYS_INLINE uint32_t *table_search(const Ref__Table *table, Key key) {
    uint32_t mask = table_mask(table);
    for (uint32_t i = key.hash & mask;; i = (i + 1) & mask) {
        uint32_t bucket = table->buckets[i];
        if (!bucket || ((bucket ^ key.hash) <= mask && bucket != VACATED &&
                        entry_has_key(bucket_entry(table, bucket), key))) {
            return &table->buckets[i];
        }
    }
}

REF__ALWAYS_INLINE void *table_find_inline(const Ref__Table *table, Key key) {
    uint32_t bucket = table ? *table_search(table, key) : 0;
    return bucket ? entry_item(table, bucket_entry(table, bucket)) : NULL;
}

/* The slot of the key's item, or NULL. */
INTERNAL void *table_find(const Ref__Table *table, Key key) {
    return table_find_inline(table, key);
}

/* The next entry that has this hash, or NULL. `probes` starts as 0. */
INTERNAL Entry *table_next_with_hash(const Ref__Table *table, uint32_t hash, uint32_t *probes) {
    for (uint32_t bucket;
         table && (bucket = table->buckets[(hash + *probes) & table_mask(table)]);) {
        ++*probes;
        if (bucket != VACATED && bucket_entry(table, bucket)->hash == hash) {
            return bucket_entry(table, bucket);
        }
    }
    return NULL;
}

/* An object that matches by value is sought as the equal one that the table has, if it has one. */
OUT_OF_LINE static bool table_key_by_value(const Ref__Table *table, const Ref__ValueKey *by,
                                           const Ref *object, Key *key) {
    uint32_t hash = (uint32_t)by->hash(object);
    bool is_equal = false;
    Entry *entry;
    for (uint32_t probes = 0; !is_equal && (entry = table_next_with_hash(table, hash, &probes));) {
        const Ref *stored = ref__load_object(entry_key(entry));
        if (!by->compare(object, stored, &is_equal)) {
            return false;
        }
        object = is_equal ? stored : object;
    }
    *key = (Key){NULL, REF__WORD(object), hash};
    return true;
}

/* Prepares the search for `value`. It fails only if comparing two objects runs out of memory. */
INTERNAL inline bool table_key(const Ref__Table *table, const Ref__Type *type, const void *value,
                               Key *key) {
    if (!REF__LIKELY(!ref__matches_by_value(type))) {
        Key found = {0}; /* so that `key` can stay in registers */
        bool is_found = table_key_by_value(table, type->value_key, ref__load_object(value), &found);
        *key = found;
        return is_found;
    }
    *key = key_of_value(value, type);
    return true;
}

/* A vacated bucket is reused. If not, a key that came and went would leave a long run of them. */
static inline uint32_t *table_unused_bucket(const Ref__Table *table, uint32_t hash) {
    uint32_t mask = table_mask(table);
    uint32_t i = hash & mask;
    while (table->buckets[i] && table->buckets[i] != VACATED) {
        i = (i + 1) & mask;
    }
    return &table->buckets[i];
}

static inline Entry *table_append_at(Ref__Table *table, uint32_t *bucket, uint32_t hash) {
    Entry *entry = table_entry(table, table->used);
    table->count++;
    *bucket = (hash & ~table_mask(table)) | ++table->used;
    *entry = (Entry){.hash = hash};
    return entry;
}

/* Gives the first unused entry a bucket, for the caller to fill. There must be room. */
INTERNAL inline Entry *table_append(Ref__Table *table, uint32_t hash) {
    return table_append_at(table, table_unused_bucket(table, hash), hash);
}

/* Empties a bucket, and joins its entry to the gaps on both sides, which a walk passes at once. */
static inline void table_vacate(Ref__Table *table, uint32_t *bucket) {
    uint32_t index = (*bucket & table_mask(table)) - 1;
    Entry *entry = table_entry(table, index);
    /* At either end the entry stands in for its neighbour, being no gap yet. */
    const Entry before = *table_entry(table, index - (index != 0));
    const Entry after = *table_entry(table, index + (index + 1 < table->used));
    /* This multiplies, since a branch could not be predicted. */
    uint32_t start = index - ((index - before.run_start) * (before.gaps != 0));
    uint32_t end = index + 1 + after.gaps;
    entry->gaps = end - index;
    table_entry(table, start)->gaps = end - start;
    table_entry(table, end - 1)->run_start = start;
    *bucket = VACATED;
    table->before_mark -= index < table->mark;
    table->count--;
}

/* Doubles a table that has no gaps. Its entries stay where they are in the block. */
static Ref__Table *table_double(Ref__Table *old) {
    size_t capacity = old->capacity;
    size_t entry_size = old->entry_size;
    if (!table_can_hold(capacity * 2, entry_size)) {
        return NULL;
    }
    Ref__Table *table = ref__grow(old, table_block_size(capacity, entry_size, old->moved),
                                  table_block_size(capacity * 2, entry_size, old->moved));
    if (table) {
        const size_t *serials = table_serials(table);
        table->capacity *= 2;
        memmove(table_serials(table), serials, table->moved * sizeof *serials);
        table_clear_buckets(table);
        const Ref__Table fixed = *table; /* which the stores below are known not to change */
        for (uint32_t i = 0; i < capacity; i++) {
            uint32_t hash = table_entry(table, i)->hash;
            *table_unused_bucket(&fixed, hash) = (hash & ~table_mask(&fixed)) | (i + 1);
        }
    }
    return table;
}

/* Returns a table with the same entries, no gaps, and room for as many again. */
static Ref__Table *table_compact(Ref__Table *old) {
    Ref__Table *table =
        table_allocate(old->key_type, old->item_type, (size_t)old->count * 2, old->count);
    if (table) {
        table->first_cursor = old->first_cursor;
        /* Only where size_t has 32 bits can the serial numbers run out. They then start again. */
        bool has_numbers = old->closed < SIZE_MAX - (3 * (size_t)MAX_TABLE_CAPACITY);
        table->closed = has_numbers ? old->closed + (old->used - old->count) : 0;
        Entry *entry;
        for (size_t cursor = 0; (entry = table_next(old, &cursor));) {
            table_serials(table)[table->used] =
                has_numbers ? table_serial_at(old, cursor - 1) : table->used;
            memcpy(entry_key(table_append(table, entry->hash)), entry_key(entry),
                   table->entry_size - sizeof(Entry));
        }
        table_free(old);
    }
    return table;
}

OUT_OF_LINE static bool table_rebuild(Ref__Table **place, const Ref__Type *key_type,
                                      const Ref__Type *item_type) {
    Ref__Table *table = *place;
    if (!table) {
        table = table_new(key_type, item_type, 0);
    } else {
        table = table->count == table->used ? table_double(table) : table_compact(table);
    }
    *place = table ? table : *place;
    return table != NULL;
}

static inline bool table_has_room(const Ref__Table *table) {
    return table && table->used < table->capacity;
}

static inline bool table_make_room(Ref__Table **place, const Ref__Type *key_type,
                                   const Ref__Type *item_type) {
    return table_has_room(*place) || table_rebuild(place, key_type, item_type);
}

/* Returns the slot of the new entry's item. */
static inline void *table_append_word(Ref__Table *table, uint32_t *bucket, Key key) {
    Entry *entry = table_append_at(table, bucket, key.hash);
    memcpy(entry_key(entry), &key.bits, sizeof key.bits);
    return entry_item(table, entry);
}

size_t ref__table_count(const Ref__Table *table) {
    return table ? table->count : 0;
}

void *ref__table_find(const Ref__Table *table, const void *key) {
    Key sought;
    return table && table_key(table, table->key_type, key, &sought)
               ? table_find_inline(table, sought)
               : NULL;
}

bool ref__table_put(const void *owner, Ref__Table **place, const Ref__Type *key_type,
                    const void *key, const Ref__Type *item_type, const void *value) {
    if (owner && is_shared(owner)) {
        return shared_stores_for(owner)->table_put(place, key_type, key, item_type, value);
    }
    Key sought;
    if (!table_key(*place, key_type, key, &sought)) {
        return false;
    }
    void *slot = table_find_inline(*place, sought);
    if (slot) {
        return !item_type || ref__item_set(NULL, slot, item_type, value);
    }
    Item new_key;
    Item new_item;
    const void *stored_key = item_build(&new_key, key_type, key);
    if (!stored_key) {
        return false;
    }
    const void *stored_item = item_type ? item_build(&new_item, item_type, value) : NULL;
    if ((item_type && !stored_item) || !table_make_room(place, key_type, item_type)) {
        if (stored_item) {
            ref__item_drop(&new_item, item_type);
        }
        ref__item_drop(&new_key, key_type);
        return false;
    }
    Entry *entry = table_append(*place, sought.hash);
    if (sought.text) {
        item_move(entry_key(entry), stored_key, sizeof(Ref__Text));
    } else {
        item_move(entry_key(entry), &sought.bits, sizeof sought.bits);
    }
    if (item_type) {
        item_move(entry_item(*place, entry), stored_item, item_type->size);
    }
    return true;
}

void *ref__table_add(Ref__Table **place, const Ref__Type *key_type, const void *key, size_t size,
                     const Ref__Type *item_type) {
    bool is_text = key_type->kind == REF__STRING;
    Key sought = is_text ? key_of_text(key, size) : key_of_bits(key, size);
    void *slot = table_find(*place, sought);
    Ref__Text text = {0};
    if (slot || (is_text && !text_init(&text, key, size))) {
        return slot;
    }
    if (!table_make_room(place, key_type, item_type)) {
        ref__text_drop(&text);
        return NULL;
    }
    Entry *entry = table_append(*place, sought.hash);
    if (is_text) {
        item_move(entry_key(entry), &text, sizeof text);
    } else {
        item_move(entry_key(entry), &sought.bits, sizeof sought.bits);
    }
    return memset(entry_item(*place, entry), 0, item_type->size);
}

/* Removes the bucket's entry, and only then releases what it held. */
static inline void table_drop_at(Ref__Table **place, uint32_t *bucket) {
    Ref__Table *table = *place;
    Entry *entry = bucket_entry(table, *bucket);
    const Ref__Type *key_type = table->key_type;
    const Ref__Type *item_type = table->item_type;
    Item old_key;
    Item old_item;
    item_extract(&old_key, entry_key(entry), key_type);
    if (item_type) {
        item_extract(&old_item, entry_item(table, entry), item_type);
    }
    table_vacate(table, bucket);
    ref__item_drop(&old_key, key_type);
    if (item_type) {
        ref__item_drop(&old_item, item_type);
    }
}

bool ref__table_remove(Ref__Table **place, const void *key) {
    Ref__Table *table = *place;
    Key sought;
    if (!ref__require(table != NULL) || !table_key(table, table->key_type, key, &sought)) {
        return false;
    }
    uint32_t *bucket = table_search(table, sought);
    if (!*bucket) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    table_drop_at(place, bucket);
    return true;
}

/* Removes the entry that has this item's slot. It compares no keys by value, so it cannot fail. */
INTERNAL void table_remove_slot(Ref__Table **place, const void *slot) {
    Ref__Table *table = *place;
    Entry *entry = (Entry *)(void *)((char *)slot - table->item_offset);
    Key key = key_of_slot(entry_key(entry), table->key_type);
    key.hash = entry->hash;
    table_drop_at(place, table_search(table, key));
}

bool ref__table_next(const Ref__Table *table, size_t *cursor, void *key, void *value) {
    size_t serial = table && *cursor > table->first_cursor ? *cursor - table->first_cursor : 0;
    Entry *entry = table_walk(table, &serial);
    if (entry) {
        *cursor = table->first_cursor + serial;
        item_read(key, entry_key(entry), table->key_type);
        item_read(value, entry_item(table, entry), table->item_type);
    }
    return entry != NULL;
}

/* Empties the table before it releases anything, so a destroy hook finds it in order. */
static void table_release(Ref__Table **place) {
    Ref__Table *table = *place;
    *place = NULL;
    Entry *entry;
    for (size_t cursor = 0; (entry = table_next(table, &cursor));) {
        ref__item_drop(entry_key(entry), table->key_type);
        if (table->item_type) {
            ref__item_drop(entry_item(table, entry), table->item_type);
        }
    }
    table_free(table);
}

void ref__table_clear(Ref__Table **place) {
    const Ref__Table *table = *place;
    size_t last = table ? table->first_cursor + table->closed + table->used : 0;
    if (last > OWN(last_cleared_cursor)) {
        OWN(last_cleared_cursor) = last <= SIZE_MAX / 2 ? last : 0;
    }
    table_release(place);
}

/* Also releases whatever destroy hooks add meanwhile. */
void ref__table_drop(Ref__Table **place) {
    while (*place) {
        table_release(place);
    }
}

/* Keys that are words */

void *ref__table_find_word(const Ref__Table *table, uint64_t key) {
    return table_find_inline(table, key_of_word(key));
}

OUT_OF_LINE static void *table_place_if_full(Ref__Table **place, const Ref__Type *key_type,
                                             uint64_t key, const Ref__Type *item_type) {
    void *slot = ref__table_find_word(*place, key);
    if (slot || !table_rebuild(place, key_type, item_type)) {
        return slot;
    }
    return ref__table_place_word(place, key_type, key, item_type);
}

void *ref__table_place_word(Ref__Table **place, const Ref__Type *key_type, uint64_t key,
                            const Ref__Type *item_type) {
    Ref__Table *table = *place;
    if (!REF__LIKELY(table_has_room(table))) {
        return table_place_if_full(place, key_type, key, item_type);
    }
    Key sought = key_of_word(key);
    uint32_t *bucket = table_search(table, sought);
    if (*bucket) {
        return entry_item(table, bucket_entry(table, *bucket));
    }
    bool has_vacated = table->count != table->used;
    return table_append_word(table, has_vacated ? table_unused_bucket(table, sought.hash) : bucket,
                             sought);
}

bool ref__table_remove_word(Ref__Table **place, uint64_t key) {
    uint32_t *bucket = *place ? table_search(*place, key_of_word(key)) : NULL;
    if (!bucket || !*bucket) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    table_vacate(*place, bucket);
    return true;
}

/* The runtime's own tables are keyed by an object's address, and hold plain items. */

INTERNAL inline void *address_find(const Ref__Table *table, const void *address) {
    return table ? ref__table_find_word(table, REF__WORD(address)) : NULL;
}

/* Returns the address's slot, for the caller to fill if it is new, or NULL. */
INTERNAL void *address_add(Ref__Table **place, const void *address, const Ref__Type *item_type) {
    return ref__table_place_word(place, &address_type, REF__WORD(address), item_type);
}
