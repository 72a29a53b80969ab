/* Finds the description of a class, and the fields in it. */
#ifndef REF__TESTING_DESCRIPTIONS_H
#define REF__TESTING_DESCRIPTIONS_H

#include "own_objects.h"

static struct {
    Ref__TestType **sorted; /* by the address of the class */
    size_t count;
    bool any_hooks;
} ref__described;

/* What every callback has in place of fields. */

static void ref__read_function(const void *self);
static void ref__read_context(const void *self);
static void ref__read_target(const void *self);

static const Ref__TestField ref__callback_fields[] = {
    {.name = "function", .read = ref__read_function},
    {.name = "context", .read = ref__read_context},
    {.name = "target", .read = ref__read_target, .target = &ref__any_type, .weak = true},
};

static Ref__TestType ref__any_callback = {
    .fields = ref__callback_fields,
    .field_count = sizeof ref__callback_fields / sizeof *ref__callback_fields,
};

static bool ref__is_callback(const RefClass *cls) {
    return cls && cls->flags & REF__CALLBACK;
}

static int ref__by_class(const void *cls, const void *entry) {
    uintptr_t wanted = (uintptr_t)cls;
    uintptr_t found = (uintptr_t)(*(Ref__TestType *const *)entry)->cls;
    return (wanted > found) - (wanted < found);
}

static int ref__entry_order(const void *a, const void *b) {
    return ref__by_class((*(Ref__TestType *const *)a)->cls, b);
}

static void ref__describe(Ref__TestType **types) {
    ref__described.sorted = types;
    for (; *types; types++) {
        ref__described.count++;
        ref__described.any_hooks |= (*types)->hooks != 0;
        if ((*types)->listener) {
            (*types)->fields = ref__any_callback.fields;
            (*types)->field_count = ref__any_callback.field_count;
        }
    }
    qsort(ref__described.sorted, ref__described.count, sizeof *types, ref__entry_order);
}

/* A hook can bring in any class. One that is not described goes by its nearest ancestor. */
static Ref__TestType *ref__description_of(const RefClass *cls) {
    for (const RefClass *level = cls; level; level = ref_class_parent(level)) {
        Ref__TestType **found = bsearch(level, ref__described.sorted, ref__described.count,
                                        sizeof *found, ref__by_class);
        if (found) {
            return *found;
        }
    }
    if (ref__is_callback(cls)) {
        return &ref__any_callback;
    }
    if (cls == ref__bag_type.cls) {
        return &ref__bag_type;
    }
    return cls == ref__filler_type.cls ? &ref__filler_type : &ref__any_type;
}

static const char *ref__name_of(const Ref__TestType *type) {
    return ref_class_name(type->cls);
}

/* Whether a field of the declared type can refer to an object of the class. */
static bool ref__accepts(const Ref__TestType *declared, const RefClass *cls) {
    return !declared->cls || ref__class_is_a(cls, declared->cls);
}

/* Its own fields, then those that it inherits. NULL after the last. */
static const Ref__TestField *ref__nth_field(const Ref__TestType *type, size_t index) {
    for (; type && index >= type->field_count; type = type->parent) {
        index -= type->field_count;
    }
    return type ? &type->fields[index] : NULL;
}

/* The first of that name. There must be one. */
static const Ref__TestField *ref__named_field(const Ref__TestType *type, const char *name) {
    size_t index = 0;
    while (strcmp(ref__nth_field(type, index)->name, name) != 0) {
        index++;
    }
    return ref__nth_field(type, index);
}

/* Whether a clone copies all that the field holds, which it does not for a signal. */
static bool ref__holds_deeply(const Ref__TestField *field) {
    return field->target && !field->weak && !field->emit && field->clone == REF__DEEP;
}

#endif
