/* Ids and watchers. Few objects have them, so they are kept in a table and not in the objects. */
#include "graph.h"

typedef struct Watcher {
    void (*on_destroy)(Ref *, void *);
    void *context;
} Watcher;

typedef struct Watch {
    uint64_t id;
    Ref__List watchers;
    size_t told;        /* how many of them have heard of the death */
    Ref *next_deferred; /* for a class that has no word of its own for this */
} Watch;

static const Ref__Type watch_type = {.kind = REF__STRUCT, .size = sizeof(Watch)};

/* A `Watch *` is valid only under LOCK_WATCHES, and no watcher is called under it. */
static struct {
    Ref__Table *table;
    uint64_t last_id;
} watches;

static Watch *watch_lock(const Ref *object) {
    port_lock(LOCK_WATCHES);
    return address_find(watches.table, object);
}

static void watch_unlock(void) {
    port_unlock(LOCK_WATCHES);
}

/* Calls the watchers one at a time, oldest first. Each may take away those that come later. */
static void watch_tell(Ref *object) {
    for (;;) {
        Watcher watcher = {0};
        Watch *watch = watch_lock(object);
        if (watch->told < watch->watchers.count) {
            watcher = ((const Watcher *)watch->watchers.items)[watch->told++];
        }
        watch_unlock();
        if (!watcher.on_destroy) {
            return;
        }
        watcher.on_destroy(object, watcher.context);
    }
}

static Ref *watch_exchange_deferred(Ref *object, Ref *next) {
    Watch *watch = watch_lock(object);
    Ref *old = watch->next_deferred;
    watch->next_deferred = next;
    watch_unlock();
    return old;
}

static void watch_forget(Ref *object) {
    list_free(&watch_lock(object)->watchers, sizeof(Watcher));
    ref__table_remove(&watches.table, (const void *)&object);
    if (!ref__table_count(watches.table)) {
        ref__table_clear(&watches.table);
    }
    REF__ATOMIC_SUB(&object->ref__extra, EXTRA_WATCHED, RELAXED);
    watch_unlock();
}

static const WatchHooks watchers_at_death = {watch_tell, watch_exchange_deferred, watch_forget};

static Watch *watch_add(Ref *object, Ref__List watchers) {
    Watch *watch = address_add(&watches.table, object, &watch_type);
    if (!watch_hooks) {
        watch_hooks = &watchers_at_death;
    }
    if (watch) {
        *watch = (Watch){.id = ++watches.last_id, .watchers = watchers};
        REF__ATOMIC_OR(&object->ref__extra, EXTRA_WATCHED, RELAXED);
    }
    return watch;
}

uint64_t ref__id(Ref *object) {
    if (!object) {
        return 0;
    }
    check_not_destroyed(object, "ref_id");
    const Watch *watch = watch_lock(object);
    if (!watch) {
        watch = watch_add(object, (Ref__List){0});
    }
    uint64_t id = watch ? watch->id : 0;
    watch_unlock();
    return id;
}

bool ref__watch(Ref *object, void (*on_destroy)(Ref *, void *), void *context) {
    if (!object || !on_destroy || !can_be_held(object, "ref_watch")) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    Watcher watcher = {on_destroy, context};
    Ref__List first = {0};
    Watch *watch = watch_lock(object);
    bool added = ref__list_push(watch ? &watch->watchers : &first, &watcher, sizeof watcher) &&
                 (watch || watch_add(object, first));
    watch_unlock();
    if (!added) {
        list_free(&first, sizeof watcher);
    }
    return added;
}

bool ref__unwatch(Ref *object, void (*on_destroy)(Ref *, void *), void *context) {
    check_not_destroyed(object, "ref_unwatch");
    bool found = false;
    Watch *watch = watch_lock(object);
    for (size_t i = watch ? watch->watchers.count : 0; i && i > watch->told && !found; i--) {
        Watcher *watcher = (Watcher *)watch->watchers.items + (i - 1);
        found = watcher->on_destroy == on_destroy && watcher->context == context;
        if (found) {
            memmove(watcher, watcher + 1, (watch->watchers.count-- - i) * sizeof *watcher);
        }
    }
    watch_unlock();
    return ref__require(found);
}
