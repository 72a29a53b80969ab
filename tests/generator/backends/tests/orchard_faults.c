/* Wraps the runtime's functions with the linker's help. FAULT in the environment spoils one. */
#include "orchard.h"
#include "ref_history.h"

#include <stdlib.h>
#include <string.h>

static bool is_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define WRAPPED(name, Result, ...)                                                                 \
    Result __real_##name(__VA_ARGS__);                                                             \
    Result __wrap_##name(__VA_ARGS__);                                                             \
    Result __wrap_##name(__VA_ARGS__)

WRAPPED(ref__held_set, bool, void *holder, const Ref__Field *field, Ref *object) {
    Plum *plum = holder;
    Plum *graft = (Plum *)object;
    Plum *old = plum_get_graft(plum);
    if (is_fault("link-is-not-set") ||
        (is_fault("link-is-not-cleared") && !graft && old && ref_count(old) > 1)) {
        return ref__object_set(holder, &plum->m_graft, field->item, object);
    }
    if (is_fault("old-holder-keeps-it") && graft) {
        ref_weak_clear(&graft->m_stock);
    }
    if (is_fault("takes-itself") && graft == plum) {
        return ref_weak_set(&plum->m_stock, plum);
    }
    return __real_ref__held_set(holder, field, object);
}

WRAPPED(ref__copy_table, void, Ref__Clone *clone, Ref__Table **target, const Ref__Table *source,
        Ref__Policy policy) {
    if (policy == REF__LINK) {
        policy = is_fault("link-copies")   ? REF__DEEP
                 : is_fault("link-shares") ? REF__SHARE
                                           : policy;
    } else if (policy == REF__DETACH && is_fault("keys-are-shared")) {
        policy = REF__SHARE;
    }
    __real_ref__copy_table(clone, target, source, policy);
}

WRAPPED(ref__table_find, void *, const Ref__Table *table, const void *key) {
    if (!is_fault("keys-match-by-identity")) {
        return __real_ref__table_find(table, key);
    }
    Ref *each = NULL;
    for (size_t cursor = 0; ref__table_next(table, &cursor, (void *)&each, NULL);) {
        if (each == ref__load_object(key)) {
            return __real_ref__table_find(table, key);
        }
    }
    return NULL;
}

WRAPPED(ref__copy, Ref *, const Ref *object) {
    Ref *copy = is_fault("copy-is-deep") ? ref__clone(object) : __real_ref__copy(object);
    if (is_fault("copy-has-children") && plum_cast(copy)) {
        plum_set_graft(plum_cast(copy), plum_create(1));
    }
    return copy;
}

WRAPPED(ref_history_undo, bool, RefHistory *self) {
    return is_fault("undo-does-nothing") || __real_ref_history_undo(self);
}

WRAPPED(ref_history_redo, bool, RefHistory *self) {
    return is_fault("redo-does-nothing") || __real_ref_history_redo(self);
}
/* NOLINTEND(bugprone-reserved-identifier) */
