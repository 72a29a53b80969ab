/*
 * What generated code calls to store objects, externs, lists, maps, sets and unions. Private to
 * refgen.
 *
 * A `slot` is the address of a stored item. A `value` or a `key` is the address of what accessors
 * take and return: the plain value, a `const char *` or an object pointer. An `owner` is the object
 * whose field is changing.
 */
#ifndef REF__CONTAINERS_H
#define REF__CONTAINERS_H

#include "generated.h"

REF__BEGIN_DECLARATIONS

/* Histories */

/* A class's flag: its mutators call ref__will_edit(). */
#define REF__TRACKED (UINT32_C(1) << 15)

#define REF__ALL SIZE_MAX

static inline bool ref__is_recorded(const void *object) {
    return REF__ATOMIC_LOAD(&((const Ref *)object)->ref__extra, RELAXED) & REF__RECORDED;
}

bool ref__record(Ref *owner, const Ref__Field *field, size_t index, size_t count, Ref *stored);

/*
 * Comes before each change to a field of a tracked type, even one that may fail. In a list or an
 * array, `count` items from `index` on may be replaced by any others, and the index REF__ALL is
 * the end. Other fields pass 0 and REF__ALL. `stored` is an object that the field will hold, or
 * NULL. Returns false, with the error set, if the owner's history cannot take that object.
 */
static inline bool ref__will_edit(void *owner, const Ref__Field *field, size_t index, size_t count,
                                  const void *stored) {
    return REF__LIKELY(!ref__is_recorded(owner)) ||
           ref__record((Ref *)owner, field, index, count, (Ref *)(uintptr_t)stored);
}

/* Single objects, weak references and externs */

/* Retains or copies `value` into the slot, and only then releases what was there. */
bool ref__item_set(const void *owner, void *slot, const Ref__Type *type, const void *value);
void ref__item_drop(void *slot, const Ref__Type *type);
void ref__object_drop(void *slot);
void ref__weak_drop(RefWeak *slot);
void ref__extern_take(void *slot, const Ref__Type *type, const void *value);

/* Whether `object` can be stored with no more than a plain change to its header. */
static inline bool ref__stores_inline(const void *owner, const Ref *object) {
    return object && ref__counted_inline(ref__load_count(object)) &&
           !(ref__load_count((const Ref *)owner) & REF__SHARED);
}

/* The next two are ref__item_set() for a strong and a weak reference, the common case inline. */
bool ref__reference_set_slow(const void *owner, void *slot, const Ref__Type *type, Ref *object);
void ref__field_release_slow(Ref *object);

static inline bool ref__object_set(const void *owner, void *slot, const Ref__Type *type,
                                   void *value) {
    Ref *object = (Ref *)value;
    if (!REF__LIKELY(ref__stores_inline(owner, object))) {
        return ref__reference_set_slow(owner, slot, type, object);
    }
    Ref *old = ref__load_object(slot);
    object->ref__count++;
    ref__store_object(slot, object);
    if (old && !ref__release_inline(old)) {
        ref__field_release_slow(old);
    }
    return true;
}

static inline bool ref__weak_field_set(const void *owner, RefWeak *slot, void *value) {
    Ref *object = (Ref *)value;
    Ref *old = slot->ref__target;
    bool can_store = object
                         ? ref__stores_inline(owner, object) && object->ref__extra < REF__MOST_WEAK
                         : !(ref__load_count((const Ref *)owner) & REF__SHARED);
    if (!REF__LIKELY(can_store && (!old || ref__counted_inline(ref__load_count(old))))) {
        return ref__reference_set_slow(owner, slot, &ref__weak_type, object);
    }
    if (object) {
        object->ref__extra += REF__ONE_WEAK;
    }
    if (old) {
        old->ref__extra -= REF__ONE_WEAK;
    }
    slot->ref__target = object;
    return true;
}

/* Lists */

typedef struct Ref__List {
    void *items;
    uint32_t count;
    uint32_t capacity : 31; /* counted from `items` */
    uint32_t has_gap : 1;   /* the block starts before `items`: only list.c may grow or free it */
} Ref__List;

/* The slot at `index`, or NULL. */
static inline void *ref__list_at(const Ref__List *list, size_t index, size_t size) {
    return index < list->count ? (char *)list->items + (index * size) : NULL;
}

bool ref__list_reserve(Ref__List *list, size_t capacity, size_t size);

/* Appends a plain item. */
static inline bool ref__list_push(Ref__List *list, const void *value, size_t size) {
    if (list->count == list->capacity && !ref__list_reserve(list, list->count + (size_t)1, size)) {
        return false;
    }
    __builtin_memcpy((char *)list->items + (list->count++ * size), value, size);
    return true;
}

bool ref__list_append_slow(const void *owner, Ref__List *list, const Ref__Type *type, Ref *object);

/* Appends a strong reference. */
static inline bool ref__list_append(const void *owner, Ref__List *list, const Ref__Type *type,
                                    void *value) {
    Ref *object = (Ref *)value;
    uint32_t count = list->count;
    if (!REF__LIKELY(count != list->capacity && ref__stores_inline(owner, object))) {
        return ref__list_append_slow(owner, list, type, object);
    }
    object->ref__count++;
    ref__store_object((Ref **)list->items + count, object);
    list->count = count + 1;
    return true;
}

/* A checksum of the item at `index`, or 0 if there is none. A pointer's is the pointer itself. */
REF__ALWAYS_INLINE uint64_t ref__list_mark(const Ref__List *list, size_t index, size_t size) {
    uint64_t mark = 0;
    for (size_t done = 0; index < list->count && done < size; done += sizeof mark) {
        uint64_t word = 0;
        __builtin_memcpy(&word, (const char *)list->items + (index * size) + done,
                         size - done < sizeof word ? size - done : sizeof word);
        mark = (mark * 1000003) + word;
    }
    return mark;
}

/* The stamp comes after the room for items. A list with no block has one of zeros. */
REF__ALWAYS_INLINE Ref__Stamp ref__list_stamp(const Ref__List *list, size_t size) {
    Ref__Stamp stamp = {0, 0};
    if (list->items) {
        __builtin_memcpy(&stamp, (const char *)list->items + (list->capacity * size), sizeof stamp);
    }
    return stamp;
}

size_t ref__loop_resume(Ref__Loop loop, const Ref__List *list, const Ref__Type *type);

/* As ref__loop_step(), for a list, which the loop's last turn may have changed. */
REF__ALWAYS_INLINE size_t ref__list_step(Ref__Loop *loop, const Ref__List *list,
                                         const Ref__Type *type, size_t size) {
    Ref__Stamp stamp = ref__list_stamp(list, size);
    bool is_in_place =
        !__builtin_memcmp(&stamp, &loop->stamp, sizeof stamp) && loop->count <= list->count;
    if (!REF__LIKELY(is_in_place || !loop->next)) {
        loop->next = ref__loop_resume(*loop, list, type);
    }
    loop->count = list->count;
    loop->thread_edits = ref__thread.list_edits;
    loop->stamp = stamp;
    loop->current_mark = ref__list_mark(list, loop->next, size);
    loop->next_mark = ref__list_mark(list, loop->next + 1, size);
    return ref__loop_step(loop, list->count);
}

/* Calls a user's typed `compare` on two slots. */
typedef int (*Ref__Order)(Ref__Function compare, const void *a, const void *b, void *context);

bool ref__list_insert(const void *owner, Ref__List *list, const Ref__Type *type, size_t index,
                      const void *value);
bool ref__list_set(const void *owner, Ref__List *list, const Ref__Type *type, size_t index,
                   const void *value);
bool ref__list_remove_at(Ref__List *list, const Ref__Type *type, size_t index);
bool ref__list_remove(Ref__List *list, const Ref__Type *type, const void *value);
ptrdiff_t ref__list_index_of(const Ref__List *list, const Ref__Type *type, const void *value);
bool ref__list_sort(Ref__List *list, const Ref__Type *type, Ref__Order order, Ref__Function compare,
                    void *context);
/* Replaces the items with a default: `count` plain values or strings. */
bool ref__list_fill(Ref__List *list, const Ref__Type *type, const void *values, size_t count);
void ref__list_clear(Ref__List *list, const Ref__Type *type);
void ref__list_drop(Ref__List *list, const Ref__Type *type);

/* Maps and sets. NULL is an empty table, and a set is a table whose item type is NULL. */

typedef struct Ref__Table Ref__Table;

size_t ref__table_count(const Ref__Table *table);
/* The slot of the key's item, or NULL. */
void *ref__table_find(const Ref__Table *table, const void *key);
bool ref__table_put(const void *owner, Ref__Table **place, const Ref__Type *key_type,
                    const void *key, const Ref__Type *item_type, const void *value);
bool ref__table_remove(Ref__Table **place, const void *key);
bool ref__table_next(const Ref__Table *table, size_t *cursor, void *key, void *value);
void ref__table_clear(Ref__Table **place);
void ref__table_drop(Ref__Table **place);

/* A key that is not text is stored, and compared, as a word: its bytes and then zeros. */
#define REF__WORD(key) ref__word(&(key), sizeof(__typeof__(key)))

static inline uint64_t ref__word(const void *key, size_t size) {
    uint64_t word = 0;
    __builtin_memcpy(&word, key, size);
    return word;
}

void *ref__table_find_word(const Ref__Table *table, uint64_t key);

/* Where keys and items are plain. The first adds the key if it is missing, and returns its slot. */
void *ref__table_place_word(Ref__Table **place, const Ref__Type *key_type, uint64_t key,
                            const Ref__Type *item_type);
bool ref__table_remove_word(Ref__Table **place, uint64_t key);

/* Returns false if there is no slot. */
static inline bool ref__store_plain(void *slot, const void *value, size_t size) {
    return slot && __builtin_memcpy(slot, value, size);
}

/* How a table matches keys of an immutable type. The graph layer provides the two functions. */
typedef struct Ref__ValueKey {
    const RefClass *cls; /* the declared class */
    uint64_t (*hash)(const Ref *object);
    bool (*compare)(const Ref *a, const Ref *b, bool *equal); /* false if memory ran out */
} Ref__ValueKey;

/* For the type of a map's key, or of a set's member. */
static inline bool ref__matches_by_value(const Ref__Type *type) {
    return type->kind == REF__OBJECT && type->value_key;
}

/*
 * Fields that have REF__HAS_LINK_BACK: see inverse.c. These keep the links, and move an object that
 * has a holder already. Of the functions above, only `reserve` and `sort` may change such a field.
 */

/* For an optional. */
bool ref__held_set(void *holder, const Ref__Field *field, Ref *object);
/* For a list. */
bool ref__held_insert(void *holder, const Ref__Field *field, size_t index, Ref *object);
bool ref__held_set_at(void *holder, const Ref__Field *field, size_t index, Ref *object);
bool ref__held_remove_at(void *holder, const Ref__Field *field, size_t index);
/* For a map, or with no key for a set. */
bool ref__held_put(void *holder, const Ref__Field *field, const void *key, Ref *object);
/* `key` is the address of a map's key, or else of the object's pointer. */
bool ref__held_remove(void *holder, const Ref__Field *field, const void *key);
void ref__held_clear(void *holder, const Ref__Field *field);
/* For a destructor. */
void ref__held_list_drop(const void *holder, Ref__List *list, size_t link_offset);

/* Whether an object has no holder, and gets one with no more than plain changes to the headers. */
static inline bool ref__links_inline(const Ref *holder, const Ref *object, size_t link_offset) {
    return object && object != holder && ref__counted_inline(ref__load_count(object)) &&
           ref__counted_inline(ref__load_count(holder)) && holder->ref__extra < REF__MOST_WEAK &&
           !ref__load_object((const char *)object + link_offset);
}

/* Appends such an object to a list that has room. */
static inline bool ref__held_push(Ref *holder, Ref__List *list, Ref *object, size_t link_offset) {
    uint32_t count = list->count;
    object->ref__count++;
    holder->ref__extra += REF__ONE_WEAK;
    ref__store_object((char *)object + link_offset, holder);
    ref__store_object((Ref **)list->items + count, object);
    list->count = count + 1;
    return true;
}

bool ref__held_append_slow(Ref *holder, const Ref__Field *field, Ref *object);

/* An object that has no weak references is nobody's ancestor, so a leaf needs no search. */
static inline bool ref__held_append(void *holder, const Ref__Field *field, Ref__List *list,
                                    size_t link_offset, Ref *object) {
    return REF__LIKELY(list->count != list->capacity &&
                       ref__links_inline((Ref *)holder, object, link_offset) &&
                       object->ref__extra < REF__ONE_WEAK)
               ? ref__held_push((Ref *)holder, list, object, link_offset)
               : ref__held_append_slow((Ref *)holder, field, object);
}

/* Unions. Each stores the new case first, and only then releases the old one. */

bool ref__case_set(void *object, uint32_t index, const void *value);
bool ref__case_set_text(void *object, uint32_t index, const char *data, size_t length);
void ref__case_take(void *object, uint32_t index, const void *value);
void ref__union_destroy(Ref *object);

REF__END_DECLARATIONS

#endif
