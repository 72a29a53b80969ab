/*
 * The map from sources to their copies. Most copies are never looked up, so they are only listed,
 * and the list is indexed at the first look-up. A bitmap says which sources have been met.
 */
#include "clone.h"

/* The bitmap has a bit for each grain of memory. No two objects start in the same one. */
#define GRAIN 8
#define GRAINS_IN_PAGE 512

typedef struct MetInPage {
    uint64_t is_met[GRAINS_IN_PAGE / 64];
} MetInPage;

static const Ref__Type page_type = {.kind = REF__STRUCT, .size = sizeof(MetInPage)};

OUT_OF_LINE static bool copy_map_turn_page(CopyMap *copies, uintptr_t number) {
    size_t count = ref__table_count(copies->pages);
    copies->last_page = address_add(&copies->pages, (const void *)number, &page_type);
    copies->last_number = copies->last_page ? number : 0;
    if (ref__table_count(copies->pages) != count) {
        *copies->last_page = (MetInPage){0};
    }
    return copies->last_page != NULL;
}

/* Marks a source as met, and says whether it was already. Returns false if memory ran out. */
INTERNAL inline bool copy_map_meet(CopyMap *copies, const Ref *source, bool *was_met) {
    uintptr_t grain = (uintptr_t)source / GRAIN;
    uintptr_t number = (grain / GRAINS_IN_PAGE) + 1; /* so that 0 is none */
    if (number != copies->last_number && !copy_map_turn_page(copies, number)) {
        return false;
    }
    uint64_t *word = &copies->last_page->is_met[grain % GRAINS_IN_PAGE / 64];
    uint64_t bit = UINT64_C(1) << (grain % 64);
    *was_met = *word & bit;
    *word |= bit;
    return true;
}

/* Sets `target` to the source's copy, or to NULL. Returns false if memory ran out. */
INTERNAL bool copy_map_find(CopyMap *copies, const Ref *source, Ref **target) {
    for (size_t i = ref__table_count(copies->index); i < copies->list.count; i++) {
        void *slot = address_add(&copies->index, copy_map_at(copies, i)->source, &address_type);
        if (!slot) {
            return false;
        }
        ref__store_object(slot, copy_map_at(copies, i)->target);
    }
    const void *slot = address_find(copies->index, source);
    *target = slot ? ref__load_object(slot) : NULL;
    return true;
}

INTERNAL inline void copy_map_free(const CopyMap *copies) {
    list_free(&copies->list, sizeof(Copy));
    table_free(copies->index);
    table_free(copies->pages);
}
