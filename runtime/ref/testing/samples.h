/* What tests start from. A sample is built in its own pool, so only its fields hold its parts. */
#ifndef REF__TESTING_SAMPLES_H
#define REF__TESTING_SAMPLES_H

#include "build_objects.h"

static Ref *ref__built_or_skip(const Ref__TestType *type, Ref *object) {
    if (!object) {
        ref__skip(ref__name_of(type), ref__run.obstacle);
    }
    return object;
}

static void *ref__created(Ref__TestType *type) {
    ref__start_build(REF__BUILD_BARE);
    ref__build.first_attempt = 1;
    return ref__built_or_skip(type, ref__try_create(type));
}

static void *ref__sample(Ref__TestType *type) {
    RefPool pool = ref_pool_push("sample");
    ref__start_build(REF__BUILD_FULL);
    Ref *object = ref__built_or_skip(type, ref__try_create(type));
    ref__fill_object(object);
    return ref_pool_pop_keeping(pool, object);
}

static void *ref__sample_with(Ref__TestType *type, const char *field_name) {
    const Ref__TestField *field = ref__named_field(type, field_name);
    RefPool pool = ref_pool_push("sample");
    ref__start_build(REF__BUILD_BARE);
    Ref__Tracked *owner = ref__track(ref__built_or_skip(type, ref__try_stand_ins(type, 0)));
    bool needs_holder = field->target && ref__is_callback(field->target->cls); /* to be bound to */
    if ((!field->required || needs_holder) && ref__may_fill(owner, field)) {
        ref__fill_field(owner, field);
    }
    if (ref__is_at_default(owner, field)) {
        char name[600];
        snprintf(name, sizeof name, "%s.%s", ref__name_of(type), field_name);
        ref__skip(name, ref__filling.lacking ? ref__run.obstacle
                                             : "it can be given no value but its default");
    }
    return ref_pool_pop_keeping(pool, owner->object);
}

#endif
