/*
 * A stable merge sort. Whenever the user's function is called, the list holds each item once, so
 * that function may leave by longjmp or an exception.
 */
#include "containers.h"

/* A short list is sorted with no allocation, so such an exit leaks nothing. */
#define SCRATCH_ON_STACK 512

typedef struct Sort {
    Ref__Order order;
    Ref__Function compare;
    void *context;
    size_t size;
    char *scratch; /* room for all the items */
} Sort;

static void merge(const Sort *sort, char *items, const char *middle, const char *end) {
    size_t size = sort->size;
    const char *left = items;
    char *merged = sort->scratch;
    for (const char *right = middle; left < middle && right < end; merged += size) {
        if (sort->order(sort->compare, left, right, sort->context) > 0) {
            item_move(merged, right, size);
            right += size;
        } else {
            item_move(merged, left, size);
            left += size;
        }
    }
    /* What remains of the right half is in its place already. */
    size_t length = (size_t)(merged - sort->scratch);
    memmove(items + length, left, (size_t)(middle - left));
    memcpy(items, sort->scratch, length);
}

static void merge_sort(const Sort *sort, char *items, size_t count) {
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    char *middle = items + (half * sort->size);
    merge_sort(sort, items, half);
    merge_sort(sort, middle, count - half);
    if (sort->order(sort->compare, middle - sort->size, middle, sort->context) > 0) {
        merge(sort, items, middle, items + (count * sort->size));
    }
}

bool ref__list_sort(Ref__List *list, const Ref__Type *type, Ref__Order order, Ref__Function compare,
                    void *context) {
    if (!compare) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    char small[SCRATCH_ON_STACK];
    size_t bytes = list->count * type->size;
    bool is_small = bytes <= sizeof small;
    Sort sort = {order, compare, context, type->size, is_small ? small : memory_allocate(bytes)};
    if (!sort.scratch) {
        return false;
    }
    merge_sort(&sort, list->items, list->count);
    if (!is_small) {
        memory_free(sort.scratch, bytes);
    }
    return true;
}
