/* Clone. The core copies an object of plain values and text, and any other class brings its own. */
#include "core.h"

INTERNAL inline bool clone_has_failed(const Ref__Clone *clone) {
    return *(const RefError *)(const void *)clone != REF_ERROR_NONE;
}

void ref__copy_check(Ref__Clone *clone, bool succeeded) {
    if (!REF__LIKELY(succeeded) && !clone_has_failed(clone)) {
        *(RefError *)(void *)clone = ref_last_error();
    }
}

OUT_OF_LINE static void copy_long_text(Ref__Clone *clone, Ref__Text *target,
                                       const Ref__Text *source) {
    if (!text_init(target, source->heap.data, source->heap.length)) {
        *target = (Ref__Text){0};
        ref__copy_check(clone, false);
    }
}

void ref__copy_text(Ref__Clone *clone, Ref__Text *target, const Ref__Text *source) {
    if (ref__text_is_long(source)) {
        copy_long_text(clone, target, source);
    } else {
        *target = *source;
    }
}

/* Applies the defaults that subclasses declare for inherited `clone: reset` fields, base first. */
INTERNAL bool object_reset(Ref *target) {
    const RefClass *cls = target->ref__class;
    for (uint32_t depth = 0; depth <= cls->depth; depth++) {
        const Ref__Hooks *hooks = ref__level_at(cls, depth)->hooks;
        if (hooks && hooks->reset && !hooks->reset(target)) {
            return false;
        }
    }
    return true;
}

static void clone_leaf_hooks(Ref__Clone *clone, Ref *copy, const Ref *source) {
    bool is_hooked = copy->ref__class->flags & REF__HOOKED;
    if (is_hooked) {
        *object_levels_set_up(copy) = 0;
    }
    ref__copy_check(clone,
                    clone_has_failed(clone) ||
                        (object_reset(copy) && (!is_hooked || object_set_up(copy, source, false))));
}

static inline Ref *clone_leaf(const Ref *object, bool autoreleased, void *caller) {
    const RefClass *cls = object->ref__class;
    Ref *copy = object_allocate(cls, caller);
    if (!copy) {
        return NULL;
    }
    RefError error = REF_ERROR_NONE;
    Ref__Clone *clone = (void *)&error;
    for (const RefClass *level = cls; level; level = level->parent) {
        if (level->copy) {
            level->copy(copy, object, clone);
        }
    }
    if (cls->flags & (REF__RESETS | REF__HOOKED)) {
        clone_leaf_hooks(clone, copy, object);
    }
    if (error) {
        return release_and_fail(copy, error);
    }
    return autoreleased ? ref__autorelease(copy) : copy;
}

static Ref *clone_any(const Ref *object, Ref__CloneMode mode, void *caller) {
    if (!object) {
        return NULL;
    }
    check_not_destroyed(object, "clone");
    const RefClass *cls = object->ref__class;
    if (cls->flags & REF__UNCLONABLE) {
        return fail_null(REF_ERROR_ARGUMENT);
    }
    return cls->graph ? cls->graph->clone(object, mode, caller)
                      : clone_leaf(object, mode != REF__OWNED_CLONE, caller);
}

OUT_OF_LINE Ref *ref__clone(const Ref *object) {
    return clone_any(object, REF__POOLED_CLONE, REF__CALLER());
}

OUT_OF_LINE Ref *ref__new_clone(const Ref *object) {
    return clone_any(object, REF__OWNED_CLONE, REF__CALLER());
}

OUT_OF_LINE Ref *ref__copy(const Ref *object) {
    return clone_any(object, REF__SHALLOW, REF__CALLER());
}
