/* Changes one graph, and sees that another stays as it was. */
#ifndef REF__TESTING_CHECK_INDEPENDENCE_H
#define REF__TESTING_CHECK_INDEPENDENCE_H

#include "build_objects.h"
#include "failure_paths.h"
#include "walk_graph.h"

/* One field of one object. */
struct Ref__Snapshot {
    Ref__Tracked *owner;
    const Ref__TestField *field;
    Ref__Reading reading;
    const Ref__Snapshot *next;
};

static const Ref__Snapshot *ref__snapshot(void *object) {
    const Ref__Snapshot *first = NULL;
    const Ref__Snapshot **end = &first;
    Ref__Graph graph = ref__walk(object);
    for (size_t i = 0; i < graph.objects.count; i++) {
        Ref__Tracked *owner = graph.objects.items[i];
        const Ref__TestField *field;
        for (size_t f = 0; (field = ref__walked_field(owner, f)); f++) {
            Ref__Snapshot *entry = ref__scratch(sizeof *entry);
            entry->owner = owner;
            entry->field = field;
            ref__read(&entry->reading, owner, field);
            *end = entry;
            end = &entry->next;
        }
    }
    return first;
}

/* Holders come before what they hold, so nothing is read that has died. */
static void ref__expect_as_in(const Ref__Snapshot *snapshot, const char *when, const char *before) {
    for (const Ref__Snapshot *then = snapshot; then; then = then->next) {
        const Ref__TestField *field = then->field;
        const Ref__Pointers *objects = &then->reading.objects;
        if (ref__is_dead(then->owner)) {
            ref__fail_test("%s: it is destroyed %s, but was alive %s", then->owner->name, when,
                           before);
        }
        for (size_t i = 0; i < objects->count && !field->weak; i++) {
            const Ref__Tracked *held = objects->items[i];
            if (held && ref__is_dead(held)) {
                ref__fail_at(then->owner, field, ref__seen_object(&then->reading, i),
                             "has lost a %s that is destroyed %s, but was alive %s", held->name,
                             when, before);
            }
        }
        const Ref__Reading *now = ref__read(&ref__readings.first, then->owner, field);
        ref__expect_same_lines(then->owner, field, now, &then->reading, when, before);
        for (size_t i = 0; i < objects->count; i++) {
            const Ref__Tracked *target = objects->items[i];
            if (now->objects.items[i] != (target && !ref__is_dead(target) ? target : NULL)) {
                ref__fail_at(then->owner, field, ref__seen_object(now, i),
                             "refers to one object %s, but to another %s", when, before);
            }
        }
    }
}

static void ref__expect_unchanged(const Ref__Snapshot *snapshot) {
    ref__expect_as_in(snapshot, "now", "before, though nothing was stored in it");
}

/* A changed object is never cloned, so only a destroy hook could trip over a made-up value. */
static bool ref__may_change(const Ref__Tracked *owner, const Ref__TestField *field) {
    bool delicate = field->readonly || field->example || field->plain_extern;
    bool frozen = owner->type->immutable && owner->visit.way.from; /* a field holds it */
    return field->fill && !frozen && !(delicate && owner->type->hooks & REF__DESTROY_HOOK);
}

/* An object changes before its holder does, which may well drop it. */
static void ref__change_every_field(void *object) {
    RefPool pool = ref_pool_push("changes");
    Ref__Graph graph = ref__walk(object);
    ref__start_build(REF__BUILD_CHANGES);
    for (size_t i = graph.objects.count; i > 0; i--) {
        Ref__Tracked *owner = graph.objects.items[i - 1];
        const Ref__TestField *field;
        for (size_t f = 0; !ref__is_dead(owner) && (field = ref__walked_field(owner, f)); f++) {
            if (!owner->from_earlier_run && ref__may_change(owner, field)) {
                ref__fill_field(owner, field);
            }
        }
    }
    ref_pool_pop(pool);
}

#endif
