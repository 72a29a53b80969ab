/*
 * An object's death. Destruction recurses to a fixed depth; deeper objects are deferred, linked
 * through a word of their own, so that it needs neither much stack nor any allocation.
 */
#include "core.h"

static PER_THREAD struct {
    unsigned depth; /* how many destructions are under way */
    Ref *deferred;  /* dead objects that the outermost destruction has yet to destroy */
} dying;

INTERNAL bool destruction_is_under_way(void) {
    return OWN(dying).depth != 0;
}

/* Runs the watchers, then the destroy hooks of the levels that were set up, each at most once. */
OUT_OF_LINE INTERNAL void object_announce_death(Ref *object) {
    if (is_watched(object)) {
        watch_hooks->tell(object);
    }
    if (object->ref__class->flags & REF__HOOKED) {
        for (size_t *levels = object_levels_set_up(object); *levels;) {
            const RefClass *level = ref__level_at(object->ref__class, (uint32_t)(*levels -= 1));
            if (level->hooks && level->hooks->on_destroy) {
                level->hooks->on_destroy(object);
            }
        }
    }
}

INTERNAL inline void object_release_fields(Ref *object) {
    const RefClass *level = object->ref__class;
    while (level && level->flags & REF__OWNS) {
        level->destroy(object);
        level = level->parent;
    }
}

/* Ends the death of an object whose `ref__extra` is not 0. Weak references keep the block. */
OUT_OF_LINE static void object_retire(Ref *object) {
    if (is_watched(object)) {
        watch_hooks->forget(object);
    }
    size_t size = object->ref__class->size;
    uint32_t flags = EXTRA_DESTROYED;
    if (HAS_CHECKS && load_extra(object) & EXTRA_CHECKED) {
        checks.retire(object);
    } else if (size > sizeof *object) {
        memcpy(object + 1, &size, sizeof size);
        flags |= EXTRA_SIZED;
    }
    memory_forbid(object + 1, size - sizeof *object);
    uint32_t extra = REF__ATOMIC_OR(&object->ref__extra, flags, ACQ_REL);
    if (extra < REF__ONE_WEAK) {
        object_free(object);
    }
}

/* Frees the block that object_retire() has left. */
OUT_OF_LINE INTERNAL void object_free(Ref *object) {
    if (HAS_CHECKS && load_extra(object) & EXTRA_CHECKED) {
        checks.free(object);
        return;
    }
    size_t size = sizeof *object;
    if (load_extra(object) & EXTRA_SIZED) {
        memory_allow(object + 1, sizeof size);
        memcpy(&size, object + 1, sizeof size);
    }
    memory_allow(object, size);
    ref__free(object, size);
}

static inline void object_destroy_now(Ref *object) {
    const RefClass *cls = object->ref__class;
    if (cls->flags & REF__HOOKED || is_watched(object)) {
        object_announce_death(object);
    }
    object_release_fields(object);
    if (load_extra(object)) {
        object_retire(object);
    } else {
        memory_free(object, cls->size);
    }
}

/* Stores `next` in the object's link, and returns what was there. */
static Ref *exchange_deferred(Ref *object, Ref *next) {
    if (!(object->ref__class->flags & REF__NESTS)) {
        return watch_hooks->exchange_deferred(object, next);
    }
    Ref *old = *object_next_deferred(object);
    *object_next_deferred(object) = next;
    return old;
}

static void object_destroy_nested(Ref *object);

static void destroy_all_deferred(void) {
    for (Ref *object; (object = OWN(dying).deferred);) {
        OWN(dying).deferred = exchange_deferred(object, NULL);
        object_destroy_nested(object);
    }
}

OUT_OF_LINE static void object_destroy_nested(Ref *object) {
    unsigned depth = OWN(dying).depth;
    if (depth >= MAX_RECURSION && (object->ref__class->flags & REF__NESTS || is_watched(object))) {
        exchange_deferred(object, OWN(dying).deferred);
        OWN(dying).deferred = object;
        return;
    }
    OWN(dying).depth = depth + 1;
    object_destroy_now(object);
    if (!depth && OWN(dying).deferred) {
        destroy_all_deferred();
    }
    OWN(dying).depth = depth;
}

/* Whether destroying the object can neither run users' code nor lead to another death. */
INTERNAL inline bool object_dies_alone(const Ref *object) {
    return !(object->ref__class->flags & REF__NESTS) && !load_extra(object);
}

static inline void object_destroy_alone(Ref *object) {
    size_t size = object->ref__class->size;
    object_release_fields(object);
    memory_free(object, size);
}

/*
 * Destroys `*top`, which has a count of 1 and dies alone. Then it goes down the pool for as long as
 * the objects are like that one and in the same slab, which takes them all back in one step.
 * Returns the place of the last object that it destroyed.
 */
INTERNAL inline Ref **objects_destroy_alike(Ref **bottom, Ref **top) {
    Ref *last = *top;
    const RefClass *cls = last->ref__class;
    Slab *slab = slab_of(last);
    if (!comes_from_a_slab(cls->size) || !slab_is_this_threads(slab)) {
        object_destroy_alone(last);
        return top;
    }
    bool owns = cls->flags & REF__OWNS;
    Ref **place = top;
    Ref *chain = NULL;
    for (Ref *object = last;; place--) {
        if (owns) {
            object_release_fields(object);
        }
        ref__store_object(object, chain);
        chain = object;
        if (place == bottom) {
            break;
        }
        object = place[-1];
        if (slab_of(object) != slab || object->ref__class != cls || ref__load_count(object) != 1 ||
            load_extra(object)) {
            break;
        }
    }
    slab_put_chain(slab, chain, last, (uint32_t)(top - place) + 1);
    return place;
}

#ifndef REF__WITHOUT_CONTAINERS
/*
 * Releases the references in a list's block. Inside another destruction, those that die share one
 * step down in depth, so that each needs no call of its own.
 */
INTERNAL inline void objects_release_all(Ref *const *slots, size_t count) {
    unsigned depth = OWN(dying).depth;
    bool steps_down = depth && depth < MAX_RECURSION;
    OWN(dying).depth = depth + steps_down;
    for (Ref *const *end = slots + count; slots < end; slots++) {
        Ref *object = ref__load_object((const void *)slots);
        memory_fetch_ahead(object);
        if (!object || ref__release_inline(object)) {
            continue;
        }
        if (REF__LIKELY(steps_down && ref__load_count(object) == 1)) {
            object->ref__count = 0;
            object_destroy_now(object);
        } else {
            field_release(object);
        }
    }
    OWN(dying).depth = depth;
}
#endif

/* The count has reached 0. */
INTERNAL inline void object_destroy(Ref *object) {
    if (object_dies_alone(object)) {
        object_destroy_alone(object);
    } else {
        object_destroy_nested(object);
    }
}
