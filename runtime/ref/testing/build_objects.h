/*
 * Creates and fills objects. A sample has its fields filled and so have its parts, but theirs have
 * only what `create` takes. Past a budget, parts are used again, so that required fields that fan
 * out level after level make a small graph rather than a vast tree.
 */
#ifndef REF__TESTING_BUILD_OBJECTS_H
#define REF__TESTING_BUILD_OBJECTS_H

#include "build_from_tables.h"

enum { REF__ATTEMPTS = 3, REF__MOST_FILLED_PARTS = 32, REF__MOST_FRESH_PARTS = 128 };

typedef enum Ref__BuildKind {
    REF__BUILD_BARE,     /* parts have only what `create` takes */
    REF__BUILD_FULL,     /* the first level of parts is filled */
    REF__BUILD_DIAMONDS, /* so it is, and a field gets a part that exists if one fits */
    REF__BUILD_CHANGES,  /* as bare, and examples are not used */
    REF__BUILD_LINK      /* a field gets `linked`, which may be NULL */
} Ref__BuildKind;

/* Parts are held by the current pool for as long as a build lasts. */
typedef struct Ref__Build {
    Ref__BuildKind kind;
    unsigned number;
    unsigned first_attempt;
    unsigned fresh_parts;
    unsigned filled_parts;
    Ref__Pointers finished; /* for diamonds; using only these cannot make a cycle */
    Ref *linked;
} Ref__Build;

static Ref__Build ref__build;

static void ref__start_build(Ref__BuildKind kind) {
    ref__build = (Ref__Build){.kind = kind, .number = ref__build.number + 1};
    ref__filling = (Ref__Filling){0};
}

static bool ref__changing(void) {
    return ref__build.kind == REF__BUILD_CHANGES;
}

/* Filling */

/* Whether the field's value is the hooks' own business, which a made-up one could corrupt. */
static bool ref__belongs_to_hooks(Ref__Tracked *owner, const Ref__TestField *field) {
    unsigned hooks = owner->type->hooks;
    if (!field->readonly && !field->plain_extern) {
        return false;
    }
    return (hooks & REF__CLONE_HOOK && field->clone == REF__RESET) ||
           (hooks & REF__INIT_HOOK && !ref__is_at_default(owner, field));
}

static bool ref__may_fill(Ref__Tracked *owner, const Ref__TestField *field) {
    return field->fill && !ref__belongs_to_hooks(owner, field);
}

static void ref__store(Ref__Tracked *owner, const Ref__TestField *field, unsigned attempt) {
    ref__filling.type = owner->type;
    ref__filling.object = owner->object;
    ref__filling.field = field;
    ref__filling.attempt = attempt;
    ref__filling.varied = ref__filling.lacking = false;
    field->fill(owner->object);
}

static uint64_t ref__fingerprint(Ref__Tracked *owner, const Ref__TestField *field) {
    const uint64_t prime = UINT64_C(0x100000001B3);
    const Ref__Reading *reading = ref__read(&ref__readings.first, owner, field);
    uint64_t hash = 1;
    for (size_t i = 0; i < reading->lines.length; i++) {
        hash = (hash ^ (unsigned char)reading->lines.text[i]) * prime;
    }
    for (size_t i = 0; i < reading->objects.count; i++) {
        hash = (hash ^ (uintptr_t)reading->objects.items[i]) * prime;
    }
    return hash;
}

/* Gives the field a value other than the one that it has. Returns false if it kept none of them. */
static bool ref__try_to_change(Ref__Tracked *owner, const Ref__TestField *field) {
    uint64_t before = ref__fingerprint(owner, field);
    for (unsigned attempt = 0; attempt < REF__ATTEMPTS; attempt++) {
        ref__store(owner, field, attempt);
        bool changed = ref__fingerprint(owner, field) != before;
        if (changed || !ref__filling.varied || ref__filling.lacking) {
            return true;
        }
    }
    return false;
}

static void ref__fill_field(Ref__Tracked *owner, const Ref__TestField *field) {
    if (!ref__try_to_change(owner, field)) {
        ref__fail_test("%s.%s reads the same whatever is stored in it", owner->name, field->name);
    }
}

/* A union that is a part gets each case in turn. The one under test keeps that of its test. */
static void ref__fill_union(Ref__Tracked *owner) {
    size_t count = owner->type->field_count;
    for (size_t tries = 0; ref__filling.depth && tries < count; tries++) {
        const Ref__TestField *field = &owner->type->fields[ref__run.cases++ % count];
        if (ref__may_fill(owner, field)) {
            ref__fill_field(owner, field);
            return;
        }
    }
}

/* What `create` took stays, as an init hook may have built on it. Only diamonds need it moved. */
static void ref__fill_object(Ref *object) {
    Ref__Tracked *owner = ref__track(object);
    if (owner->type->is_union) {
        ref__fill_union(owner);
        return;
    }
    const Ref__TestField *field;
    for (size_t f = 0; (field = ref__nth_field(owner->type, f)); f++) {
        bool relinked = field->target && ref__build.kind == REF__BUILD_DIAMONDS;
        if ((!field->required || relinked) && ref__may_fill(owner, field)) {
            ref__fill_field(owner, field);
        }
    }
}

/* Creating */

/* The case that the test has chosen, if the object under test is the one to be created. */
static const Ref__TestField *ref__chosen_case(void) {
    return ref__filling.depth ? NULL : ref__run.test.chosen;
}

/* A union gets its simplest case or, if that cannot be had, any other. */
static Ref *ref__call_create(Ref__TestType *type, unsigned attempt) {
    ref__filling = (Ref__Filling){
        .type = type,
        .holder = ref__filling.holder,
        .depth = ref__filling.depth,
        .attempt = attempt,
    };
    if (ref__chosen_case()) {
        return ref__chosen_case()->create();
    }
    Ref *object = type->create();
    for (size_t i = 0; type->is_union && !object && i < type->field_count; i++) {
        if (type->fields[i].create) {
            ref__filling.lacking = false;
            object = type->fields[i].create();
        }
    }
    return object;
}

/* NULL if it cannot be built, and then the run's obstacle says why. */
static Ref *ref__try_create(Ref__TestType *type) {
    if (type->building_in == ref__run_number || type->refused_in == ref__run_number) {
        return NULL;
    }
    if (ref__filling.depth > REF__DEEPEST_PART) {
        snprintf(ref__run.obstacle, sizeof ref__run.obstacle,
                 "its required fields nest more than %d deep", REF__DEEPEST_PART);
        return NULL;
    }
    Ref *object = NULL;
    type->building_in = ref__chosen_case() ? 0 : ref__run_number; /* a case may hold its union */
    for (unsigned tries = 0; tries < REF__ATTEMPTS; tries++) {
        unsigned attempt = (ref__build.first_attempt + tries) % REF__ATTEMPTS;
        if ((object = ref__call_create(type, attempt)) || ref__filling.lacking) {
            type->attempt = attempt;
            break;
        }
        if (ref_last_error() != REF_ERROR_HOOK) {
            ref__fail_test("%s: create failed, though no hook refused it", ref__name_of(type));
        }
    }
    if (!object && !ref__filling.lacking) {
        snprintf(ref__run.obstacle, sizeof ref__run.obstacle,
                 "the init hook of %s refuses the test's values; give its fields an `example`",
                 ref__name_of(type));
    }
    type->building_in = 0;
    type->refused_in = object ? 0 : ref__run_number;
    return object;
}

/* The first of the type's stand-ins that can be built, counting from `start`. */
static Ref *ref__try_stand_ins(const Ref__TestType *type, size_t start) {
    if (type->distant) {
        return ref__try_distant(type);
    }
    size_t count = 0;
    while (count < REF__MOST_STAND_INS && type->stand_ins[count]) {
        count++;
    }
    Ref *object = NULL;
    for (size_t i = 0; i < count && !object; i++) {
        object = ref__try_create(type->stand_ins[(start + i) % count]);
    }
    return object;
}

/* Parts */

static Ref *ref__existing_part(const Ref__TestType *type) {
    const Ref__TestField *field = ref__filling.field;
    Ref *holder = ref__filling.holder;
    if (field && field->link_back) {
        return NULL; /* it would leave the holder that it has */
    }
    if (field && field->weak && holder && ref__accepts(type, ref_class_of(holder))) {
        return holder; /* as a link to a parent does */
    }
    for (size_t i = field ? ref__build.finished.count : 0; i > 0; i--) {
        Ref *part = ref__build.finished.items[i - 1];
        if (ref__accepts(type, ref_class_of(part))) {
            return part;
        }
    }
    bool thrifty = (field || ref__filling.depth) && ref__build.fresh_parts >= REF__MOST_FRESH_PARTS;
    return thrifty && type->spare_in == ref__build.number ? type->spare : NULL;
}

/* What `create` takes is the simplest stand-in. Other fields get each in turn, subclasses too. */
static Ref *ref__fresh_part(Ref__TestType *type) {
    Ref__Filling owner = ref__filling;
    bool weak = owner.field && owner.field->weak;
    ref__filling = (Ref__Filling){.holder = owner.object, .depth = owner.depth + 1};
    ref__run.nesting = owner.depth < ref__run.nesting ? ref__run.nesting : owner.depth + 1;
    ref__build.fresh_parts++;
    Ref *part = ref__try_stand_ins(type, owner.field ? ref__run.parts++ : 0);

    bool fills = ref__build.kind == REF__BUILD_FULL || ref__build.kind == REF__BUILD_DIAMONDS;
    if (part && fills && !weak && !owner.depth &&
        ref__build.filled_parts++ < REF__MOST_FILLED_PARTS) {
        ref__fill_object(part);
    } else if (part) {
        type->spare = part;
        type->spare_in = ref__build.number;
    }
    if (part && weak && !ref__heap.failing) {
        ref__pointers_add(&ref__run.weak_targets, ref_retain(part));
    } else if (part && owner.field && ref__build.kind == REF__BUILD_DIAMONDS &&
               !ref__is_unclonable(ref__track(part)) && !owner.field->emit) {
        ref__pointers_add(&ref__build.finished, part);
    }
    ref__filling = owner;
    ref__filling.varied = true;
    ref__filling.lacking |= !part;
    return part;
}

static void *ref__some_object(Ref__TestType *type) {
    if (ref__build.kind == REF__BUILD_LINK) {
        return ref__build.linked;
    }
    ref__heap.paused++;
    Ref *part = ref__existing_part(type);
    part = part ? part : ref__fresh_part(type);
    ref__heap.paused--;
    return part;
}

/* The object that is being linked is for the map's values. */
static void *ref__some_key(Ref__TestType *type) {
    Ref__BuildKind kind = ref__build.kind;
    ref__build.kind = kind == REF__BUILD_LINK ? REF__BUILD_BARE : kind;
    Ref *key = ref__some_object(type);
    ref__build.kind = kind;
    return key;
}

/* Empties the field, and stores the object in it as often as `fill` stores anything. */
static void ref__store_only(Ref__Tracked *owner, const Ref__TestField *field, Ref *object) {
    ref__start_build(REF__BUILD_LINK);
    ref__build.linked = object;
    ref__store(owner, field, 0);
}

static void ref__release_weak_targets(void) {
    while (ref__run.weak_targets.count) {
        Ref *target = ref__run.weak_targets.items[--ref__run.weak_targets.count];
        ref_release(target);
    }
}

#endif
