/*
 * The copies that a clone may have to find again by their source. Most it never does, so they are
 * only listed, and the list is indexed when something is first sought in it.
 */
#include "graph.h"

typedef struct Copy {
    Ref *target;
    const Ref *source;
} Copy;

/* No two objects start in one grain of memory. */
#define GRAIN 8
#define GRAINS_IN_PAGE 512

typedef struct Page {
    uint64_t is_met[GRAINS_IN_PAGE / 64];
} Page;

static const Ref__Type page_type = {.kind = REF__STRUCT, .size = sizeof(Page)};

typedef struct Copies {
    Ref__List list;    /* Copy, oldest first */
    Ref__Table *index; /* from source to target, for the first so many of the list */
    Ref__Table *pages; /* from a page's number to its Page */
    uintptr_t last_number;
    Page *last_page; /* objects that were made together lie together */
} Copies;

static inline Copy *copies_at(const Copies *copies, size_t position) {
    return (Copy *)copies->list.items + position;
}

static inline bool copies_add(Copies *copies, Copy copy) {
    return ref__list_push(&copies->list, &copy, sizeof copy);
}

OUT_OF_LINE static bool copies_turn_page(Copies *copies, uintptr_t number) {
    size_t count = ref__table_count(copies->pages);
    copies->last_page = address_add(&copies->pages, (const void *)number, &page_type);
    copies->last_number = copies->last_page ? number : 0;
    if (ref__table_count(copies->pages) != count) {
        *copies->last_page = (Page){0};
    }
    return copies->last_page != NULL;
}

/* Marks a source as met, and says whether it was already. False if memory runs out. */
static inline bool copies_meet(Copies *copies, const Ref *source, bool *was_met) {
    uintptr_t grain = (uintptr_t)source / GRAIN;
    uintptr_t number = (grain / GRAINS_IN_PAGE) + 1; /* so that 0 is none */
    if (number != copies->last_number && !copies_turn_page(copies, number)) {
        return false;
    }
    uint64_t *word = &copies->last_page->is_met[grain % GRAINS_IN_PAGE / 64];
    uint64_t bit = UINT64_C(1) << (grain % 64);
    *was_met = *word & bit;
    *word |= bit;
    return true;
}

/* Gives the source's copy, or NULL for none, in `target`. False if memory runs out. */
static bool copies_find(Copies *copies, const Ref *source, Ref **target) {
    for (size_t i = ref__table_count(copies->index); i < copies->list.count; i++) {
        void *slot = address_add(&copies->index, copies_at(copies, i)->source, &address_type);
        if (!slot) {
            return false;
        }
        ref__store_object(slot, copies_at(copies, i)->target);
    }
    const void *slot = address_find(copies->index, source);
    *target = slot ? ref__load_object(slot) : NULL;
    return true;
}

static inline void copies_free(const Copies *copies) {
    list_free(&copies->list, sizeof(Copy));
    table_free(copies->index);
    table_free(copies->pages);
}
