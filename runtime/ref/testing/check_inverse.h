/* Moves an object between the holders of a field that has an inverse, and watches its link back. */
#ifndef REF__TESTING_CHECK_INVERSE_H
#define REF__TESTING_CHECK_INVERSE_H

#include "build_objects.h"

/* How often the holder's field has the object. */
static size_t ref__times_held(Ref__Tracked *holder, const Ref__TestField *field,
                              const Ref__Tracked *object) {
    const Ref__Pointers *held = &ref__read(&ref__readings.first, holder, field)->objects;
    size_t times = 0;
    for (size_t i = 0; i < held->count; i++) {
        times += held->items[i] == object;
    }
    return times;
}

/* `holder` may be NULL. `former`, unless it is NULL, must not have the object. */
static void ref__expect_holder(Ref__Tracked *object, const Ref__TestField *field,
                               Ref__Tracked *holder, Ref__Tracked *former, const char *when) {
    const Ref__TestField *link = ref__named_field(field->target, field->link_back);
    if (ref__read(&ref__readings.first, object, link)->objects.items[0] != holder) {
        ref__fail_test("%s.%s %s %s", object->name, link->name,
                       holder ? "does not name its holder" : "is not NULL", when);
    }
    if (holder && ref__times_held(holder, field, object) != 1) {
        ref__fail_test("%s.%s does not have an object once %s", holder->name, field->name, when);
    }
    if (former && ref__times_held(former, field, object)) {
        ref__fail_test("%s.%s still has an object %s", former->name, field->name, when);
    }
}

/* A holder that is of the type that it holds must not take itself, nor its own holder. */
static void ref__expect_no_cycle(Ref__Tracked *top, Ref__Tracked *below,
                                 const Ref__TestField *field) {
    ref__store_only(top, field, top->object);
    ref__expect_holder(top, field, NULL, top, "after it was stored in itself");
    ref__store_only(top, field, below->object);
    ref__store_only(below, field, top->object);
    ref__expect_holder(top, field, NULL, below, "after it was stored in its descendant");
}

static void ref__expect_links_to_follow_moves(Ref__TestType *type, const char *field_name) {
    const Ref__TestField *field = ref__named_field(type, field_name);
    Ref__Tracked *first = ref__track(ref__sample_with(type, field_name));
    Ref__Tracked *second = ref__track(ref__sample_with(type, field_name));
    Ref__Tracked *moving = ref__read(&ref__readings.first, first, field)->objects.items[0];
    if (!moving) {
        ref__skip(first->name, ref__run.obstacle);
    }
    ref__expect_holder(moving, field, first, NULL, "after it was stored");
    if (!ref__is_unclonable(moving)) {
        Ref__Tracked *copy = ref__track(ref__cloned(ref_clone(moving->object)));
        ref__expect_holder(copy, field, NULL, first, "at the top of a clone");
    }

    ref__store_only(second, field, moving->object); /* while only `first` keeps it alive */
    if (ref__is_dead(moving)) {
        ref__fail_test("%s.%s: an object died while it moved", first->name, field->name);
    }
    ref__expect_holder(moving, field, second, first, "after it moved");

    ref_autorelease(ref_retain(moving->object));
    ref__store_only(second, field, NULL);
    ref__expect_holder(moving, field, NULL, second, "after it was removed");
    if (ref__accepts(field->target, first->cls)) {
        ref__expect_no_cycle(first, second, field);
    }
}

#endif
