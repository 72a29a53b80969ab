/* Lists of any item. With plain items they are also the runtime's own stacks and queues. */
#include "containers.h"

#define MIN_LIST_CAPACITY 4
#define SHORT_MOVE 16 /* moving this many items is quicker than keeping a gap */
#define MAX_LIST_CAPACITY ((size_t)INT32_MAX)

static PER_THREAD uint32_t list_births; /* how many blocks this thread has given to empty lists */

INTERNAL inline char *list_slot(const Ref__List *list, size_t index, size_t size) {
    return (char *)list->items + (index * size);
}

/*
 * Removing an item near the front moves `items` up, and leaves a gap at the start of the block.
 * The gap records its own size in bytes: in its last byte or, if it is wide, just before that.
 */
#define WIDE_GAP 0xFF

static inline size_t list_gap(const Ref__List *list) {
    if (REF__LIKELY(!list->has_gap)) {
        return 0;
    }
    const unsigned char *last = (const unsigned char *)list->items - 1;
    size_t gap = *last;
    if (gap == WIDE_GAP) {
        memcpy(&gap, last - sizeof gap, sizeof gap);
    }
    return gap;
}

/* Closes up the slot at `index` from the front. */
static void list_widen_gap(Ref__List *list, size_t index, size_t size) {
    size_t gap = list_gap(list) + size;
    unsigned char *last = (unsigned char *)list->items + size - 1;
    list->items = memmove(last + 1, list->items, index * size);
    list->capacity--;
    list->has_gap = true;
    *last = gap < WIDE_GAP ? (unsigned char)gap : WIDE_GAP;
    if (gap >= WIDE_GAP) {
        memcpy(last - sizeof gap, &gap, sizeof gap);
    }
}

static void list_close_gap(Ref__List *list, size_t size) {
    size_t gap = list_gap(list);
    if (gap) {
        list->items = memmove((char *)list->items - gap, list->items, list->count * size);
        list->capacity = (list->capacity + (gap / size)) & MAX_LIST_CAPACITY;
        list->has_gap = false;
    }
}

INTERNAL inline void list_set_stamp(Ref__List *list, size_t size, Ref__Stamp stamp) {
    memcpy(list_slot(list, list->capacity, size), &stamp, sizeof stamp);
}

/* The counter's address keeps one thread's births from repeating another's. */
static inline Ref__Stamp list_first_stamp(void) {
    uint32_t *births = &OWN(list_births);
    return (Ref__Stamp){.birth = (uint32_t)hash_step((uintptr_t)births, ++*births)};
}

/* For a new object's list. It gets just so many items, which the caller must fill. */
INTERNAL inline bool list_allocate(Ref__List *list, uint32_t count, size_t size) {
    void *items = memory_allocate((count * size) + sizeof(Ref__Stamp));
    if (items) {
        *list = (Ref__List){.items = items, .count = count, .capacity = count & INT32_MAX};
        list_set_stamp(list, size, (Ref__Stamp){0});
    }
    return items != NULL;
}

/* Frees the block, and releases none of the items. */
INTERNAL inline void list_free(const Ref__List *list, size_t size) {
    if (list->items) {
        size_t gap = list_gap(list);
        memory_free((char *)list->items - gap, gap + (list->capacity * size) + sizeof(Ref__Stamp));
    }
}

INTERNAL inline bool list_pop(Ref__List *list, void *value, size_t size) {
    if (!list->count) {
        return false;
    }
    memcpy(value, list_slot(list, --list->count, size), size);
    return true;
}

/* At least doubles, so that reserving one more each time takes amortised constant time. */
static bool list_grow(Ref__List *list, size_t capacity, size_t size) {
    if (capacity > MAX_LIST_CAPACITY) {
        return ref__fail(REF_ERROR_MEMORY);
    }
    size_t gap = list_gap(list);
    size_t old_capacity = list->capacity + (gap ? gap / size : 0);
    size_t doubled = old_capacity ? old_capacity * 2 : MIN_LIST_CAPACITY;
    if (capacity < doubled) {
        capacity = doubled < MAX_LIST_CAPACITY ? doubled : MAX_LIST_CAPACITY;
    }
    char *block = gap ? (char *)list->items - gap : list->items;
    size_t old_size = block ? (old_capacity * size) + sizeof(Ref__Stamp) : 0;
    Ref__Stamp stamp = block ? ref__list_stamp(list, size) : list_first_stamp();
    if (!memory_can_hold(capacity, size) ||
        !(block = ref__grow(block, old_size, (capacity * size) + sizeof stamp))) {
        return false;
    }
    list->items = block + gap;
    list->capacity = (list->capacity + (capacity - old_capacity)) & MAX_LIST_CAPACITY;
    list_set_stamp(list, size, stamp);
    list_close_gap(list, size);
    return true;
}

bool ref__list_reserve(Ref__List *list, size_t capacity, size_t size) {
    if (capacity <= list->capacity) {
        return true;
    }
    size_t removed = list->has_gap ? list_gap(list) / size : 0;
    if (capacity > list->capacity + removed) {
        return list_grow(list, capacity, size);
    }
    /* Closing a small gap would move every item for little room, so try to grow instead. */
    if (removed < list->count / 4) {
        RefError error = ref_last_error();
        list_grow(list, capacity, size);
        ref__fail(error);
    }
    list_close_gap(list, size);
    return true;
}

bool ref__list_insert(const void *owner, Ref__List *list, const Ref__Type *type, size_t index,
                      const void *value) {
    if (owner && is_shared(owner)) {
        return shared_stores_for(owner)->list_insert(list, type, index, value);
    }
    Item item;
    const void *stored = ref__require(index <= list->count) ? item_build(&item, type, value) : NULL;
    if (!stored) {
        return false;
    }
    size_t size = type->size;
    if (list->count == list->capacity && !ref__list_reserve(list, list->count + (size_t)1, size)) {
        ref__item_drop(&item, type);
        return false;
    }
    char *slot = list_slot(list, index, size);
    if (index < list->count) {
        memmove(slot + size, slot, (list->count - index) * size);
        list_note_edit(list, size, index, true);
    }
    item_move(slot, stored, size);
    list->count++;
    return true;
}

bool ref__list_append_slow(const void *owner, Ref__List *list, const Ref__Type *type, Ref *object) {
    return ref__list_insert(owner, list, type, list->count, (const void *)&object);
}

bool ref__list_set(const void *owner, Ref__List *list, const Ref__Type *type, size_t index,
                   const void *value) {
    return ref__require(index < list->count) &&
           ref__item_set(owner, list_slot(list, index, type->size), type, value);
}

bool ref__list_remove_at(Ref__List *list, const Ref__Type *type, size_t index) {
    if (index >= list->count) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    Item old;
    char *slot = list_slot(list, index, type->size);
    item_extract(&old, slot, type);
    list_note_edit(list, type->size, index, false);
    size_t after = --list->count - index;
    if (after > index + SHORT_MOVE) {
        list_widen_gap(list, index, type->size);
    } else {
        memmove(slot, slot + type->size, after * type->size);
    }
    ref__item_drop(&old, type);
    return true;
}

ptrdiff_t ref__list_index_of(const Ref__List *list, const Ref__Type *type, const void *value) {
    for (size_t i = 0; i < list->count; i++) {
        if (item_matches(list_slot(list, i, type->size), type, value)) {
            return (ptrdiff_t)i;
        }
    }
    return -1;
}

bool ref__list_remove(Ref__List *list, const Ref__Type *type, const void *value) {
    return ref__list_remove_at(list, type, (size_t)ref__list_index_of(list, type, value));
}

bool ref__list_fill(Ref__List *list, const Ref__Type *type, const void *values, size_t count) {
    size_t stride = ref__is_plain(type) ? type->size : sizeof(const char *);
    ref__list_clear(list, type);
    bool filled = ref__list_reserve(list, count, type->size);
    for (size_t i = 0; filled && i < count; i++) {
        filled = ref__list_insert(NULL, list, type, i, (const char *)values + (i * stride));
    }
    return filled;
}

/* Empties the list before it releases anything, so a destroy hook finds it in order. */
void ref__list_clear(Ref__List *list, const Ref__Type *type) {
    Ref__List old = *list;
    *list = (Ref__List){0};
    if (type->kind == REF__OBJECT && old.count) {
        objects_release_all((Ref *const *)old.items, old.count);
    } else if (!ref__is_plain(type)) {
        for (size_t i = 0; i < old.count; i++) {
            ref__item_drop(list_slot(&old, i, type->size), type);
        }
    }
    list_free(&old, type->size);
}

/* Also releases whatever destroy hooks add meanwhile. */
void ref__list_drop(Ref__List *list, const Ref__Type *type) {
    while (list->items) {
        ref__list_clear(list, type);
    }
}
