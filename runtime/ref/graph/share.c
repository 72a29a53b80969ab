/*
 * Making counts atomic. All that a shared object reaches is shared, so the walk stops at one.
 * What it does visit is still this thread's alone, so it can be marked and unmarked freely.
 */
#include "graph.h"

/* The marks of one call, which are taken back if any part of it fails. */
typedef struct Sharing {
    Ref *root; /* NULL if nothing needed a mark */
    Ref__List others;
} Sharing;

static void share_mark(Ref *object, bool shared) {
    count_store(object, (ref__load_count(object) & ~REF__SHARED) | (shared ? REF__SHARED : 0));
}

/* A history and the objects that it records belong to one thread at a time. */
static bool can_be_shared(const Ref *object) {
    return ref__require(!ref__is_recorded(object));
}

static bool share_children(Sharing *sharing, const Ref *object) {
    Children children = {.object = object};
    for (Ref *child; (child = children_next(&children, true));) {
        if (!is_shared(child)) {
            if (!can_be_shared(child) ||
                !ref__list_push(&sharing->others, (const void *)&child, sizeof(Ref *))) {
                return false;
            }
            share_mark(child, true);
        }
    }
    return true;
}

/* share_end() must follow, even if this fails. The caller must refuse a dying object itself. */
static bool share_begin(Sharing *sharing, Ref *object) {
    *sharing = (Sharing){0};
    if (!object || is_dying(object) || is_shared(object)) {
        return true;
    }
    if (!can_be_shared(object)) {
        return false;
    }
    share_mark(sharing->root = object, true);
    bool shared = share_children(sharing, object);
    for (size_t i = 0; shared && i < sharing->others.count; i++) {
        shared = share_children(sharing, ((Ref **)sharing->others.items)[i]);
    }
    return shared;
}

static bool share_end(Sharing *sharing, bool succeeded) {
    if (!succeeded && sharing->root) {
        Ref *object = sharing->root;
        do {
            share_mark(object, false);
        } while (list_pop(&sharing->others, (void *)&object, sizeof(Ref *)));
    }
    list_free(&sharing->others, sizeof(Ref *));
    return succeeded;
}

/* What a shared object is given must be shared too, and storing it can fail after the marking. */

static Ref *object_in(const Ref__Type *type, const void *value) {
    return ref__is_reference(type) ? ref__load_object(value) : NULL;
}

static bool shared_item_set(void *slot, const Ref__Type *type, const void *value) {
    Sharing sharing;
    return share_end(&sharing, share_begin(&sharing, object_in(type, value)) &&
                                   ref__item_set(NULL, slot, type, value));
}

static bool shared_list_insert(Ref__List *list, const Ref__Type *type, size_t index,
                               const void *value) {
    Sharing sharing;
    return share_end(&sharing, share_begin(&sharing, object_in(type, value)) &&
                                   ref__list_insert(NULL, list, type, index, value));
}

static bool shared_table_put(Ref__Table **place, const Ref__Type *key_type, const void *key,
                             const Ref__Type *item_type, const void *value) {
    Sharing of_key;
    Sharing of_item = {0};
    bool is_stored = share_begin(&of_key, object_in(key_type, key)) &&
                     share_begin(&of_item, item_type ? object_in(item_type, value) : NULL) &&
                     ref__table_put(NULL, place, key_type, key, item_type, value);
    return share_end(&of_key, share_end(&of_item, is_stored));
}

bool ref__share(Ref *object) {
    if (!object || !can_be_held(object, "ref_share")) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    static const SharedStores stores = {shared_item_set, shared_list_insert, shared_table_put};
    REF__ATOMIC_STORE(&shared_stores, &stores, RELAXED);
    Sharing sharing;
    return share_end(&sharing, share_begin(&sharing, object));
}
