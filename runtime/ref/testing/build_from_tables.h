/*
 * Builds an object of a type that is too many imports away to be described, from its class's table.
 * It gets only what `create` takes, and its parts share one object of each class.
 */
#ifndef REF__TESTING_BUILD_FROM_TABLES_H
#define REF__TESTING_BUILD_FROM_TABLES_H

#include "make_values.h"

#ifdef REF__WITHOUT_GRAPH

/* No field holds an object then. */
static Ref *ref__try_distant(const Ref__TestType *type) {
    (void)type;
    return NULL;
}

#else

static Ref *ref__distant_object(const RefClass *declared, size_t depth);

/* Numbers are 2, enums have their first value, and other plain values are zero or the default. */
static bool ref__distant_store(Ref *object, const Ref__Field *field, size_t depth) {
    const Ref__Type *type = field->item;
    void *value = ref__scratch(type->size + sizeof(void *));
    switch (type->kind) {
    case REF__BOOL:
    case REF__FLAGS:
    case REF__NOTHING:
    case REF__WEAK:
        break;
    case REF__SIGNED:
    case REF__UNSIGNED:
        ref__store_integer(value, type, 2);
        break;
    case REF__REAL:
        memcpy(value, type->size == sizeof(float) ? (void *)&(float){2} : (void *)&(double){2},
               type->size);
        break;
    case REF__ENUM:
        ref__store_integer(value, type, (uint64_t)type->values[0].number);
        break;
    case REF__STRUCT:
        if (type->defaults) {
            memcpy(value, type->defaults, type->size);
        }
        break;
    case REF__STRING:
    case REF__BYTES:
        return field->shape == REF__CASE
                   ? ref__case_set_text(object, (uint32_t)(field - object->ref__class->fields),
                                        "text", strlen("text"))
                   : ref__text_set(ref__field_address(field, object), "text");
    case REF__OBJECT:
        ref__store_object(value, ref__distant_object(field->cls, depth + 1));
        if (!ref__load_object(value)) {
            return false;
        }
        break;
    case REF__EXTERN: /* it stays zero, if no code of the user's could follow it */
        return field->shape == REF__SINGLE && !type->copy && !type->free &&
               !(ref_class_of(object)->flags & REF__HOOKED);
    }
    return field->shape == REF__CASE
               ? ref__case_set(object, (uint32_t)(field - object->ref__class->fields), value)
               : ref__item_set(object, ref__field_address(field, object), type, value);
}

/* `chosen` is a union's case, and else NULL. */
static Ref *ref__distant_create(const RefClass *cls, const Ref__Field *chosen, size_t depth) {
    Ref *object = ref__object_new(cls);
    bool filled = object && ref__object_set_defaults(object);
    for (size_t i = 0; filled && i < cls->field_count; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        if (chosen ? field == chosen : field->flags & REF__REQUIRED) {
            filled = ref__distant_store(object, field, depth);
        }
    }
    return object ? ref__autorelease(ref__object_finish(object, filled)) : NULL;
}

#ifndef REF__WITHOUT_EVENTS
static void ref__ignore_call(Ref__Relay *relay, const RefClass *cls, Ref *target,
                             void *const *arguments, void *result) {
    (void)relay, (void)cls, (void)target, (void)arguments, (void)result;
}

static void ref__keep_relay(void *relay) {
    (void)relay;
}
#endif

static Ref *ref__distant_instance(const RefClass *cls, size_t depth) {
    for (size_t i = 0; i < ref__run.distant_classes.count; i++) {
        if (ref__run.distant_classes.items[i] == cls) {
            return NULL; /* it has failed, or is waiting for this very part */
        }
    }
    ref__pointers_add(&ref__run.distant_classes, (void *)cls);
#ifndef REF__WITHOUT_EVENTS
    if (ref__is_callback(cls)) {
        static Ref__Relay deaf = {ref__ignore_call};
        return ref__autorelease(ref__callback_new_relayed(cls, &deaf, ref__keep_relay, NULL));
    }
#endif
    Ref *object = cls->flags & REF__UNION ? NULL : ref__distant_create(cls, NULL, depth);
    for (size_t i = 0; cls->flags & REF__UNION && !object && i < cls->field_count; i++) {
        object = ref__distant_create(cls, &cls->fields[i], depth);
    }
    return object;
}

typedef struct Ref__Subtypes {
    const RefClass *declared;
    Ref__Pointers found;
} Ref__Subtypes;

static bool ref__find_subtypes(const Ref__Module *module, void *context) {
    Ref__Subtypes *subtypes = context;
    for (const RefClass *const *cls = module->classes; cls && *cls; cls++) {
        if (!((*cls)->flags & REF__ABSTRACT) && ref__class_is_a(*cls, subtypes->declared)) {
            ref__pointers_add(&subtypes->found, (void *)*cls);
        }
    }
    return true;
}

static Ref *ref__distant_object(const RefClass *declared, size_t depth) {
    if (!declared) {
        return ref__create_filler();
    }
    for (size_t i = 0; i < ref__run.distant_objects.count; i++) {
        Ref *made = ref__run.distant_objects.items[i];
        if (ref__class_is_a(ref_class_of(made), declared)) {
            return made;
        }
    }
    if (depth > REF__DEEPEST_PART) {
        return NULL;
    }
    ref__run.nesting = depth > ref__run.nesting ? depth : ref__run.nesting;
    Ref *object = NULL;
    if (declared->flags & REF__ABSTRACT) {
        Ref__Subtypes subtypes = {.declared = declared};
        ref__each_registered_module(ref__find_subtypes, &subtypes);
        for (size_t i = 0; !object && i < subtypes.found.count; i++) {
            object = ref__distant_instance(subtypes.found.items[i], depth);
        }
    } else {
        object = ref__distant_instance(declared, depth);
    }
    if (object) {
        ref__pointers_add(&ref__run.distant_objects, object);
    }
    return object;
}

/* NULL if it cannot be built, and then the run's obstacle says why. */
static Ref *ref__try_distant(const Ref__TestType *type) {
    ref__run.distant_classes.count = ref__run.distant_objects.count = 0;
    Ref *object = ref__distant_object(type->cls, ref__filling.depth);
    if (!object) {
        snprintf(ref__run.obstacle, sizeof ref__run.obstacle,
                 "%s is many imports away, and cannot be built from made-up values; import its "
                 "file here",
                 ref__name_of(type));
    }
    return object;
}

#endif

#endif
