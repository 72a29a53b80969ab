/* Lists of any item. With plain items they are also the runtime's own stacks and queues. */

#define MIN_LIST_CAPACITY 4
#define MAX_LIST_CAPACITY ((size_t)INT32_MAX)

INTERNAL inline char *list_slot(const Ref__List *list, size_t index, size_t size) {
    return (char *)list->items + (index * size);
}

/* Frees the storage alone. */
INTERNAL inline void list_free(const Ref__List *list, size_t size) {
    if (list->capacity) {
        memory_free(list->items, list->capacity * size);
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
bool ref__list_reserve(Ref__List *list, size_t capacity, size_t size) {
    if (capacity <= list->capacity) {
        return true;
    }
    if (capacity > MAX_LIST_CAPACITY) {
        return ref__fail(REF_ERROR_MEMORY);
    }
    size_t doubled = list->capacity ? list->capacity * (size_t)2 : MIN_LIST_CAPACITY;
    if (capacity < doubled) {
        capacity = doubled < MAX_LIST_CAPACITY ? doubled : MAX_LIST_CAPACITY;
    }
    void *items = memory_can_hold(capacity, size)
                      ? memory_grow(list->items, list->capacity * size, capacity * size)
                      : NULL;
    if (!items) {
        return false;
    }
    list->items = items;
    list->capacity = (uint32_t)capacity;
    return true;
}

bool ref__list_insert(const void *owner, Ref__List *list, const Ref__Type *type, size_t index,
                      const void *value) {
    if (owner && is_shared(owner)) {
        return shared_list_insert(list, type, index, value);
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
    }
    item_move(slot, stored, size);
    list->count++;
    return true;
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
    memmove(slot, slot + type->size, (--list->count - index) * type->size);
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
    size_t stride = is_plain(type) ? type->size : sizeof(const char *);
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
    if (type->kind == REF__OBJECT) {
        for (size_t i = 0; i < old.count; i++) {
            Ref *object = ref__load_object(list_slot(&old, i, sizeof(Ref *)));
            if (object) {
                memory_fetch_ahead(object);
                release_inline(object);
            }
        }
    } else if (!is_plain(type)) {
        for (size_t i = 0; i < old.count; i++) {
            ref__item_drop(list_slot(&old, i, type->size), type);
        }
    }
    list_free(&old, type->size);
}

/* Also releases whatever destroy hooks add meanwhile. */
void ref__list_drop(Ref__List *list, const Ref__Type *type) {
    while (list->capacity) {
        ref__list_clear(list, type);
    }
}

typedef struct Sort {
    Ref__Order order;
    Ref__Function compare;
    void *context;
    size_t size;
    char *scratch; /* room for half of the items */
} Sort;

static void merge_sort(const Sort *sort, char *items, size_t count) {
    if (count < 2) {
        return;
    }
    size_t size = sort->size;
    size_t half = count / 2;
    char *right = items + (half * size);
    const char *right_end = items + (count * size);
    merge_sort(sort, items, half);
    merge_sort(sort, right, count - half);
    if (sort->order(sort->compare, right - size, right, sort->context) <= 0) {
        return;
    }
    const char *left = memcpy(sort->scratch, items, half * size);
    const char *left_end = left + (half * size);
    for (; left < left_end; items += size) {
        if (right < right_end && sort->order(sort->compare, left, right, sort->context) > 0) {
            item_move(items, right, size);
            right += size;
        } else {
            item_move(items, left, size);
            left += size;
        }
    }
}

bool ref__list_sort(Ref__List *list, const Ref__Type *type, Ref__Order order, Ref__Function compare,
                    void *context) {
    if (!compare || list->count < 2) {
        return ref__require(compare != NULL);
    }
    size_t scratch_size = list->count / 2 * type->size;
    Sort sort = {order, compare, context, type->size, memory_allocate(scratch_size)};
    if (!sort.scratch) {
        return false;
    }
    merge_sort(&sort, list->items, list->count);
    memory_free(sort.scratch, scratch_size);
    return true;
}
