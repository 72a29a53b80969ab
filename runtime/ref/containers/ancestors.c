/*
 * Whether storing an object in a holder would make it its own ancestor.
 *
 * A search up from the holder is slow in a deep tree, and one down from the object is slow in a
 * large one. So the two take turns, and the first to end gives the answer. An object may have
 * several links back, one for each `inverse`, so both remember what they have found.
 */
#include "containers.h"

/* Most trees are shallow. So many ancestors are looked at first, with no allocation. */
#define NEAR_ANCESTORS 32

/* A position among an object's holders, or among the objects that link back to it. */
typedef struct Relatives {
    uint32_t flag; /* REF__LINK_BACK for the first, and REF__HAS_LINK_BACK for the second */
    bool failed;
    Ref__Children at;
} Relatives;

/* Returns NULL at the end, or on failure. */
static const Ref *relatives_next(Relatives *relatives) {
    Ref__Children *at = &relatives->at;
    const RefClass *cls = at->object->ref__class;
    for (; at->field < cls->field_count; at->field++, at->items.position = 0) {
        const Ref__Field *field = ref__field_at(cls, at->field);
        while (field->flags & relatives->flag && ref__field_next(field, at->object, &at->items)) {
            const void *slot = at->items.item;
            if (field->flags & REF__HAS_LINK_BACK) {
                /* A reader may not have linked it yet, and then no search upwards can meet it. */
                if (is_held_by(ref__load_object(slot), at->object, field)) {
                    return ref__load_object(slot);
                }
                continue;
            }
            /* This keeps a shared holder alive in the pool, which can run out of memory. */
            const Ref *holder = ref_weak_get(slot);
            relatives->failed = !holder && weak_peek(slot);
            if (holder || relatives->failed) {
                return holder;
            }
        }
    }
    return NULL;
}

/*
 * Whether the holder's ancestors form one short chain, and none is the object. A shared one may be
 * dying on another thread, so this leaves it to the full search.
 */
static inline bool near_ancestors_exclude(const Ref *holder, const Ref *object) {
    for (unsigned steps = 0; steps < NEAR_ANCESTORS; steps++) {
        const Ref *above = NULL;
        for (const RefClass *level = holder->ref__class; level; level = level->parent) {
            const Ref__Field *field = level->fields;
            for (size_t left = level->field_count - level->inherited_count; left; left--, field++) {
                const Ref *linked = field->flags & REF__LINK_BACK
                                        ? weak_peek(ref__field_address(field, holder))
                                        : NULL;
                if (linked && (above || linked == object || is_shared(linked))) {
                    return false;
                }
                above = linked ? linked : above;
            }
        }
        if (!above) {
            return true;
        }
        holder = above;
    }
    return false;
}

/* A breadth-first search. Its table keeps its order, and so is its queue too. */
typedef struct KinSearch {
    Relatives relatives;
    const Ref *goal;
    Ref__Table *found;
    size_t cursor;
} KinSearch;

typedef enum KinOutcome { KIN_UNDECIDED, KIN_UNRELATED, KIN_REFUSED } KinOutcome;

static KinOutcome kin_search_step(KinSearch *search) {
    const Ref *relative = relatives_next(&search->relatives);
    if (relative == search->goal) {
        ref__fail(REF_ERROR_ARGUMENT);
        return KIN_REFUSED;
    }
    if (relative) {
        return address_add(&search->found, relative, NULL) ? KIN_UNDECIDED : KIN_REFUSED;
    }
    if (search->relatives.failed) {
        return KIN_REFUSED;
    }
    Entry *entry = table_next(search->found, &search->cursor);
    if (!entry) {
        return KIN_UNRELATED;
    }
    search->relatives.at = (Ref__Children){.object = ref__load_object(entry_key(entry))};
    return KIN_UNDECIDED;
}

OUT_OF_LINE static bool far_ancestors_exclude(const Ref *holder, const Ref *object) {
    KinSearch up = {{.flag = REF__LINK_BACK, .at = {.object = holder}}, object, NULL, 0};
    KinSearch down = {{.flag = REF__HAS_LINK_BACK, .at = {.object = object}}, holder, NULL, 0};
    KinOutcome outcome = KIN_UNDECIDED;
    for (bool is_up = false; outcome == KIN_UNDECIDED; is_up = !is_up) {
        outcome = kin_search_step(is_up ? &up : &down);
    }
    table_free(up.found);
    table_free(down.found);
    return outcome == KIN_UNRELATED;
}

/* Each object that another holds has a weak reference to it, so a leaf needs no search. */
INTERNAL inline bool ancestors_exclude(const Ref *holder, const Ref *object) {
    return load_extra(object) < REF__ONE_WEAK || near_ancestors_exclude(holder, object) ||
           far_ancestors_exclude(holder, object);
}

/* Fails if either is dying, if the object is the holder or its ancestor, or if memory runs out. */
INTERNAL inline bool holder_can_take(const Ref *holder, const Ref *object) {
    return can_be_held(holder, "change") && can_be_held(object, "store") &&
           ref__require(object != holder) && ancestors_exclude(holder, object);
}

bool ref__holder_can_take(const Ref *holder, const Ref *object) {
    return holder_can_take(holder, object);
}
