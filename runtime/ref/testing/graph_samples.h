/* Samples whose shape is not a tree. */
#ifndef REF__TESTING_GRAPH_SAMPLES_H
#define REF__TESTING_GRAPH_SAMPLES_H

#include "build_objects.h"
#include "walk_graph.h"

static void *ref__sample_with_diamonds(Ref__TestType *type) {
    RefPool pool = ref_pool_push("sample");
    Ref__Tracked *root = ref__track(ref__created(type));
    ref__start_build(REF__BUILD_DIAMONDS);
    ref__fill_object(root->object);

    /* A part that was made for a later field may fit an earlier one too. */
    const Ref__TestField *field;
    bool rejoins = ref__walk(root->object).rejoins;
    for (size_t f = 0; !rejoins && (field = ref__nth_field(type, f)); f++) {
        if (ref__holds_deeply(field) && !field->link_back && ref__may_fill(root, field)) {
            ref__store(root, field, 0);
        }
    }
    if (!rejoins && !ref__walk(root->object).rejoins) {
        ref__skip(root->name, "no two of its fields could be given the same object");
    }
    return ref_pool_pop_keeping(pool, root->object);
}

static bool ref__can_link(const Ref__TestField *field, const RefClass *cls) {
    return field->fill && ref__holds_deeply(field) && !field->link_back &&
           ref__accepts(field->target, cls);
}

/* Stores `target` in each deep field that takes its class, or only counts those if it is NULL. */
static size_t ref__link(Ref__Tracked *owner, const RefClass *cls, Ref *target) {
    size_t count = 0;
    const Ref__TestField *field;
    for (size_t f = 0; (field = ref__nth_field(owner->type, f)); f++) {
        if (ref__can_link(field, cls) && ref__may_fill(owner, field)) {
            count++;
            if (target) {
                ref__store_only(owner, field, target);
            }
        }
    }
    return count;
}

/* The next object on the way: one that `create` has put there already, or else a new one. */
static Ref__Tracked *ref__lead_on(Ref__Tracked *last, Ref__TestType *type) {
    const Ref__TestField *field;
    for (size_t f = 0; (field = ref__nth_field(last->type, f)); f++) {
        if (field->required && ref__holds_deeply(field)) {
            Ref__Tracked *part = ref__read(&ref__readings.first, last, field)->objects.items[0];
            if (part && part->cls == type->cls && !part->from_earlier_run) {
                return part;
            }
        }
    }
    Ref__Tracked *next = ref__track(ref__created(type));
    return ref__link(last, next->cls, next->object) ? next : NULL;
}

/* Goes back to the root as soon as a field can hold it. Some ways end in a cycle without it. */
static void *ref__sample_with_cycle(Ref__TestType *type, unsigned laps) {
    static unsigned lap;
    RefPool pool = ref_pool_push("sample");
    Ref__Tracked *root = ref__track(ref__created(type));
    Ref__Tracked *last = root;
    lap++;
    for (size_t length = 1; last; length++) {
        ref__run.nesting = length > ref__run.nesting ? length : ref__run.nesting;
        last->type->met_in = lap;
        last->type->met = last->object;
        bool lapped = ref__link(last, root->cls, NULL) > 0;
        Ref__TestType *onward = lapped ? type : last->type->towards_cycle;
        if (lapped && --laps) {
            lap++;
        } else if (lapped || onward->met_in == lap) {
            if (!ref__link(last, onward->cls, lapped ? root->object : onward->met)) {
                break;
            }
            last->closes_cycle_to = onward->cls;
            ref__run.has_cycle = true;
            return ref_pool_pop_keeping(pool, root->object);
        }
        last = ref__lead_on(last, onward);
    }
    ref__skip(root->name, "the fields that could make a cycle belong to hooks");
    return NULL;
}

/* In the samples, and in the copies that were compared with them. */
static void ref__break_cycles(void) {
    for (size_t i = 0; i < ref__run.tracked.count; i++) {
        Ref__Tracked *last = ref__run.tracked.items[i];
        if (ref__is_dead(last) || !last->closes_cycle_to) {
            continue;
        }
        ref_retain(last->object);
        const Ref__TestField *field;
        for (size_t f = 0; (field = ref__nth_field(last->type, f)); f++) {
            if (ref__can_link(field, last->closes_cycle_to)) {
                bool needs_object = field->required || last->type->is_union;
                ref__start_build(needs_object ? REF__BUILD_BARE : REF__BUILD_LINK);
                ref__store(last, field, 0);
            }
        }
        ref_release(last->object);
    }
}

static void ref__add_target(Ref *list, const Ref__Tracked *target) {
    if (target) {
        ref__bag_add(list, target->object);
    }
}

/* Some targets come before the object and some after, since a clone may meet them either way. */
static Ref *ref__list_with_targets(void *object) {
    Ref *list = ref__bag_create();
    ref__bag_add(list, object);
    Ref__Tracked *owner = ref__track(object);
    const Ref__TestField *field;
    for (size_t f = 0; (field = ref__nth_field(owner->type, f)); f++) {
        const Ref__Pointers *items = &ref__read(&ref__readings.first, owner, field)->objects;
        for (size_t i = 0; i < items->count; i++) {
            const Ref__Tracked *item = items->items[i];
            if (field->weak || field->clone == REF__SHARE || field->clone == REF__LINK) {
                ref__add_target(list, item);
            }
            if (item && ref__is_callback(item->cls)) {
                ref__add_target(list, ref__target_of(item));
            }
        }
    }
    return list;
}

#endif
