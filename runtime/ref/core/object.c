/* An object's block and its birth. */
#include "core.h"

/* The words that REF__BLOCK_SIZE adds. */

static inline void *object_word(Ref *object, size_t from_end) {
    return (char *)object + object->ref__class->size - (from_end * sizeof(void *));
}

INTERNAL inline Ref **object_next_deferred(Ref *object) {
    return (Ref **)object_word(object, 1);
}

INTERNAL inline size_t *object_levels_set_up(Ref *object) {
    return object_word(object, 2);
}

OUT_OF_LINE static Ref *object_allocate_slow(const RefClass *cls, void *caller) {
    runtime_start();
    if (HAS_CHECKS && checks_enabled) {
        return checks.allocate(cls, caller);
    }
    Ref *object = memory_allocate(cls->size);
    if (object) {
        *object = (Ref){.ref__class = cls, .ref__count = 1};
    }
    return object;
}

/* Sets the header alone. `caller` is the return address into the user's code, or NULL. */
INTERNAL inline Ref *object_allocate(const RefClass *cls, void *caller) {
    Ref *object = ref__object_from_cache(cls);
    return REF__LIKELY(object) ? object : object_allocate_slow(cls, caller);
}

INTERNAL void object_zero_fields(Ref *object) {
    memset(object + 1, 0, object->ref__class->size - sizeof *object);
}

void *ref__object_new_slow(const RefClass *cls, void *caller) {
    Ref *object = object_allocate_slow(cls, caller);
    if (object) {
        object_zero_fields(object);
    }
    return object;
}

static bool level_set_defaults(Ref *object, const RefClass *level) {
    return (!level->parent || level_set_defaults(object, level->parent)) &&
           (!level->set_defaults || level->set_defaults(object));
}

bool ref__object_set_defaults(void *object) {
    return level_set_defaults(object, ((Ref *)object)->ref__class);
}

static bool level_set_up(const Ref__Hooks *hooks, Ref *object, const Ref *source, bool loaded) {
    if (source) {
        return !hooks->on_clone || hooks->on_clone(object, source);
    }
    bool (*hook)(Ref *) = loaded && hooks->on_load ? hooks->on_load : hooks->on_init;
    return !hook || hook(object);
}

/* Runs the init, the load or, given a `source`, the clone hooks, base first, until one refuses. */
INTERNAL bool object_set_up(Ref *object, const Ref *source, bool loaded) {
    const RefClass *cls = object->ref__class;
    for (uint32_t depth = 0; depth <= cls->depth; depth++) {
        const Ref__Hooks *hooks = ref__level_at(cls, depth)->hooks;
        if (hooks && !level_set_up(hooks, object, source, loaded)) {
            return ref__fail(REF_ERROR_HOOK);
        }
        *object_levels_set_up(object) = depth + 1;
    }
    return true;
}

bool ref__object_load(Ref *object) {
    return !(object->ref__class->flags & REF__HOOKED) || object_set_up(object, NULL, true);
}

void *ref__object_finish(void *object, bool filled) {
    const RefClass *cls = ((Ref *)object)->ref__class;
    if (filled && (!(cls->flags & REF__HOOKED) || object_set_up(object, NULL, false))) {
        return object;
    }
    return release_and_fail(object, ref_last_error());
}
