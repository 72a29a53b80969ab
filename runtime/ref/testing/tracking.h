/* What the tests know of each object that they have met. It outlasts the object. */
#ifndef REF__TESTING_TRACKING_H
#define REF__TESTING_TRACKING_H

#include "descriptions.h"

typedef struct Ref__Tracked Ref__Tracked;

/* One of the objects that a field refers to. */
typedef struct Ref__Way {
    Ref__Tracked *from;
    const Ref__TestField *field;
    size_t index;
} Ref__Way;

/* What one walk over a graph has found out about an object. */
typedef struct Ref__Visit {
    unsigned walk;
    bool reached;       /* through deep fields */
    Ref__Way way;       /* the last step of the first way to it */
    bool under_hook;    /* it has a clone hook, or an object on the way to it has */
    size_t depth;       /* how many fields lie on that way */
    size_t holders;     /* the strong references to it that were seen */
    Ref__Tracked *twin; /* its copy, or its source */
} Ref__Visit;

struct Ref__Tracked {
    Ref *object;
    const RefClass *cls;
    const char *name; /* of the class */
    Ref__TestType *type;
    RefWeak weak;          /* tells when it has died */
    bool from_earlier_run; /* something that a hook keeps */
    Ref__Tracked *holder;  /* where it was first seen; NULL if no field has held it */
    const char *holding_field;
    const RefClass *closes_cycle_to; /* the class that it was made to hold, to close a cycle */
    Ref__Visit visit;
};

static bool ref__is_dead(const Ref__Tracked *tracked) {
    /* Unlike ref_weak_get(), this does not put a shared object into the pool. */
    const Ref *object = tracked->weak.ref__target;
    return !object || !(ref__load_count(object) & ~(REF__CHECKED | REF__SHARED));
}

static void **ref__tracked_slot(const Ref *object) {
    Ref__Pointers *table = &ref__run.by_address;
    size_t index = (size_t)(((uint64_t)(uintptr_t)object * UINT64_C(0x9E3779B97F4A7C15)) >> 32);
    for (;; index++) {
        void **slot = &table->items[index % table->capacity];
        if (!*slot || ((Ref__Tracked *)*slot)->object == object) {
            return slot;
        }
    }
}

static void ref__tracked_make_room(void) {
    Ref__Pointers *table = &ref__run.by_address;
    if (2 * ref__run.tracked.count >= table->capacity) {
        table->capacity = table->capacity ? 4 * table->capacity : 64;
        table->items = ref__scratch(table->capacity * sizeof *table->items);
        for (size_t i = 0; i < ref__run.tracked.count; i++) {
            Ref__Tracked *tracked = ref__run.tracked.items[i];
            *ref__tracked_slot(tracked->object) = tracked;
        }
    }
}

static Ref__Tracked *ref__track(Ref *object) {
    ref__tracked_make_room();
    void **slot = ref__tracked_slot(object);
    if (*slot && !ref__is_dead(*slot)) {
        return *slot;
    }
    Ref__Tracked *tracked = *slot = ref__scratch(sizeof *tracked);
    tracked->object = object;
    if (!ref_weak_set(&tracked->weak, object)) {
        ref__fail_test("%s: a field refers to an object that has died", ref__run.test.type_name);
    }
    tracked->cls = ref_class_of(object);
    tracked->name = ref_class_name(tracked->cls);
    tracked->type = ref__description_of(tracked->cls);
    ref__pointers_add(&ref__run.tracked, tracked);
    return tracked;
}

static bool ref__is_described(const Ref__Tracked *tracked) {
    return tracked->type->cls && tracked->type->cls == tracked->cls;
}

/* The schema's word if there is one, and else the class's own. */
static bool ref__is_unclonable(const Ref__Tracked *tracked) {
    return tracked->type->cls ? tracked->type->unclonable
                              : (tracked->cls->flags & REF__UNCLONABLE) != 0;
}

#endif
