/*
 * An object's death. Destruction recurses to a fixed depth; deeper objects are put off, linked
 * through a word of their own, so that it needs neither much stack nor any allocation.
 */

static PER_THREAD struct {
    unsigned depth; /* how many destructions are under way */
    Ref *put_off;   /* dead objects that the outermost destruction has yet to destroy */
} dying;

INTERNAL bool destruction_is_under_way(void) {
    return OWN(dying).depth != 0;
}

/* Runs the watchers, then the destroy hooks of the levels that were set up, each at most once. */
OUT_OF_LINE INTERNAL void object_announce_death(Ref *object) {
    if (is_watched(object)) {
        watch_tell(object);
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

/* For an object with extras. Weak references, if there are any, keep the block. */
OUT_OF_LINE static void object_retire(Ref *object) {
    if (is_watched(object)) {
        watch_forget(object);
    }
    size_t size = object->ref__class->size;
    uint32_t flags = EXTRA_DESTROYED;
    if (load_extra(object) & EXTRA_CHECKED) {
        check_retire(object);
    } else if (size > sizeof *object) {
        memcpy(object + 1, &size, sizeof size);
        flags |= EXTRA_SIZED;
    }
    port_forbid(object + 1, size - sizeof *object);
    uint32_t extra = REF__ATOMIC_OR(&object->ref__extra, flags, ACQ_REL);
    if (extra < REF__ONE_WEAK) {
        object_free(object);
    }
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

/* Stores `next` in the object's link, and gives what was there. */
static Ref *put_off_exchange(Ref *object, Ref *next) {
    if (!(object->ref__class->flags & REF__NESTS)) {
        return watch_exchange_put_off(object, next);
    }
    Ref *old = *object_next_put_off(object);
    *object_next_put_off(object) = next;
    return old;
}

OUT_OF_LINE static void destroy_all_put_off(void) {
    for (Ref *object; (object = OWN(dying).put_off);) {
        OWN(dying).put_off = put_off_exchange(object, NULL);
        object_destroy_now(object);
    }
}

OUT_OF_LINE static void object_destroy_nested(Ref *object) {
    unsigned depth = OWN(dying).depth;
    if (depth >= MAX_RECURSION && (object->ref__class->flags & REF__NESTS || is_watched(object))) {
        put_off_exchange(object, OWN(dying).put_off);
        OWN(dying).put_off = object;
        return;
    }
    OWN(dying).depth = depth + 1;
    object_destroy_now(object);
    if (!depth && OWN(dying).put_off) {
        destroy_all_put_off();
    }
    OWN(dying).depth = depth;
}

/* Whether destroying the object can neither run users' code nor lead to another death. */
static inline bool dies_alone(const Ref *object) {
    return !(object->ref__class->flags & REF__NESTS) && !load_extra(object);
}

static inline void object_destroy_alone(Ref *object) {
    size_t size = object->ref__class->size;
    object_release_fields(object);
    memory_free(object, size);
}

/*
 * Destroys `*top`, which has count 1 and dies alone, and those below it for as long as they are
 * like it and in its slab, which then takes them all back in one step. Gives the last one's place.
 */
static inline Ref **objects_destroy_alike(Ref **bottom, Ref **top) {
    Ref *last = *top;
    const RefClass *cls = last->ref__class;
    Slab *slab = slab_of(last);
    if (cls->size > largest_slab_block || !slab_is_this_threads(slab)) {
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

/* The count has reached 0. */
INTERNAL inline void object_destroy(Ref *object) {
    if (dies_alone(object)) {
        object_destroy_alone(object);
    } else {
        object_destroy_nested(object);
    }
}
