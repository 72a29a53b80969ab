/*
 * Collects the cycles that pass through both heaps, such as an object whose listener refers to it.
 *
 * The shelf keeps each attachment alive, since C may hold its object. So an attachment that leads
 * back to the object's handle would keep both for ever. Every second collection is a *probe*:
 *
 *  1. Before it, the counts show which objects are *owned*: held only by handles and by other owned
 *     objects. Their attachments become *loose*. The shelf lets go of them, and *mirrors* hold them
 *     instead. These are tables that hang from the handles, and refer to each other as objects do.
 *  2. Lua collects. It frees no loose attachment, since it keeps what a finalizer can reach.
 *  3. The shelf takes the attachments back. If any was unreachable, the probed handles that were
 *     unreachable too are released, all at once, and other handles are *spared* until next time.
 *
 * C can retain an object meanwhile, as through a weak reference. So step 3 looks at the counts
 * again, and spares every handle unless all the unreachable attachments will really die.
 */
#include "bridge.h"

/* A probe of more objects than this is put off, so that the cost of each collection is bounded. */
#define OBJECTS_PER_COLLECTION 4096

/* Finding the owned objects */

typedef struct CycleTally {
    size_t references;
    bool is_owned;
} CycleTally;

typedef struct Owned {
    Bridge *bridge;
    Ref__Table *tallies; /* by the address of an object or of a relay */
    Ref__Buffer objects; /* the owned ones, each after all that hold it */
} Owned;

/* Counts one of `total` references, and returns whether it was the last. */
static bool owned_tally(Owned *owned, const void *key, size_t total) {
    static const Ref__Type cycle_tally_type = {.kind = REF__STRUCT, .size = sizeof(CycleTally)};
    uint64_t word = (uintptr_t)key;
    CycleTally *tally =
        ref__table_add(&owned->tallies, &ref__uint64_type, &word, 8, &cycle_tally_type);
    return tally && (tally->is_owned = ++tally->references == total);
}

static bool owned_has(const Owned *owned, const void *key) {
    const CycleTally *tally = ref__table_find_word(owned->tallies, (uintptr_t)key);
    return tally && tally->is_owned;
}

static void owned_count(Ref *object, void *context) {
    Owned *owned = context;
    if (object && !(ref__load_count(object) & REF__SHARED) &&
        owned_tally(owned, object, ref__count(object))) {
        ref__buffer_push(&owned->objects, (const void *)&object, sizeof(Ref *));
    }
}

/* Goes on from the handles that were counted. Without memory it finds fewer, which is safe. */
static void owned_spread(Owned *owned) {
    for (size_t i = 0; i < REF__BUFFER_COUNT(owned->objects, Ref *); i++) {
        Ref *object = ((Ref **)owned->objects.data)[i];
        size_t copies;
        const Ref__Relay *relay = ref__callback_relay_of(object, &copies);
        if (relay) {
            owned_tally(owned, relay, copies);
        }
        ref__each_child(object, owned_count, owned);
    }
}

static void owned_free(Owned *owned) {
    ref__table_clear(&owned->tallies);
    ref__buffer_free(&owned->objects);
}

/* Starting a probe. Only a finalizer does, so nothing here collects. */

/* Where probe_loosen() keeps its tables, and the mirror that it is filling. */
enum { AT_HANDLES = 2, AT_MIRRORS, AT_PROBED, AT_MIRROR };

/* Pops a value into the mirror, which is made for the first one. False stands for no value. */
static void mirror_add(lua_State *L, const void *key) {
    if (lua_toboolean(L, -1)) {
        if (lua_isnil(L, AT_MIRROR)) {
            lua_newtable(L);
            lua_replace(L, AT_MIRROR);
        }
        lua_rawsetp(L, AT_MIRROR, key);
    }
    lua_settop(L, AT_MIRROR);
}

/* A child's mirror is its own key, so that it cannot be taken for an attachment. */
static void mirror_add_child(Ref *child, void *context) {
    lua_State *L = context;
    lua_rawgetp(L, AT_MIRRORS, child);
    mirror_add(L, lua_topointer(L, -1));
}

/* Pops a handle or a mirror. */
static void probe_list(lua_State *L) {
    lua_pushboolean(L, true);
    lua_rawset(L, AT_PROBED);
}

/* An object gets a mirror only if it leads to an attachment. */
static void mirror_make(lua_State *L, const Owned *owned, Ref *object) {
    lua_pushnil(L);
    ref__each_child(object, mirror_add_child, L);
    size_t copies;
    const void *keys[] = {object, ref__callback_relay_of(object, &copies)};
    for (size_t i = 0; i < 2 && owned_has(owned, keys[i]); i++) {
        shelf_get(L, owned->bridge, SHELF_ATTACHED, keys[i]);
        if (lua_toboolean(L, -1)) {
            shelf_put(L, owned->bridge, SHELF_LOOSE, keys[i]);
        }
        mirror_add(L, keys[i]);
    }
    if (!lua_isnil(L, AT_MIRROR)) {
        lua_pushvalue(L, AT_MIRROR);
        lua_rawsetp(L, AT_MIRRORS, object);
        probe_list(L);
    }
    lua_settop(L, AT_PROBED);
}

/* The shelf lets go last, when nothing more can fail. */
static int probe_loosen(lua_State *L) {
    Owned *owned = lua_touserdata(L, 1);
    Bridge *bridge = owned->bridge;
    lua_newtable(L);
    lua_newtable(L);
    shelf_push(L, bridge, SHELF_PROBED);
    shelf_push(L, bridge, SHELF_HANDLES);
    for (lua_pushnil(L); lua_next(L, -2);) {
        const Handle *handle = lua_touserdata(L, -1);
        lua_rawsetp(L, AT_HANDLES, handle);
        owned_count(handle->object, owned);
    }
    lua_pop(L, 1);
    owned_spread(owned);
    for (size_t i = REF__BUFFER_COUNT(owned->objects, Ref *); !owned->objects.failed && i--;) {
        mirror_make(L, owned, ((Ref **)owned->objects.data)[i]);
    }
    for (lua_pushnil(L); lua_next(L, AT_HANDLES); lua_settop(L, AT_PROBED + 1)) {
        Handle *handle = lua_touserdata(L, -1);
        if (lua_rawgetp(L, AT_MIRRORS, handle->object) != LUA_TNIL) {
            lua_setiuservalue(L, -2, USER_MIRROR);
            probe_list(L);
            lua_pushboolean(L, false);
            shelf_put(L, bridge, SHELF_PINNED, handle);
            handle->is_probed = true;
        }
    }
    shelf_push(L, bridge, SHELF_LOOSE);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 2)) {
        lua_pushboolean(L, false);
        if (lua_touserdata(L, -3) != bridge) {
            shelf_put(L, bridge, SHELF_ATTACHED, lua_touserdata(L, -3));
        }
    }
    return 0;
}

static void probe_begin(lua_State *L, Bridge *bridge) {
    Owned owned = {.bridge = bridge};
    bridge->is_probing = true;
    bridge_protect(L, probe_loosen, 0, &owned);
    lua_pop(L, 1);
    bridge->collections_to_wait = REF__BUFFER_COUNT(owned.objects, Ref *) / OBJECTS_PER_COLLECTION;
    owned_free(&owned);
}

/* During a probe */

/* C may keep an object that a script hands to it, so this probe must not find it unreachable. */
static inline void probe_pin(lua_State *L, int index, const Handle *handle) {
    if (!REF__LIKELY(!handle->is_probed)) {
        lua_pushvalue(L, index);
        shelf_put(L, handle->bridge, SHELF_PINNED, handle);
        lua_pop(L, 1);
    }
}

/* Empties the mirrors back onto the shelf. It adds no key, so it cannot fail. */
static void probe_restore(const Bridge *bridge) {
    lua_State *S = bridge->shelf;
    for (lua_pushnil(S); lua_next(S, SHELF_PROBED); lua_pop(S, 1)) {
        int mirror = lua_gettop(S) - 1;
        if (!lua_istable(S, mirror)) {
            continue;
        }
        for (lua_pushnil(S); lua_next(S, mirror); lua_settop(S, mirror + 2)) {
            const void *key = lua_touserdata(S, -2);
            shelf_remove(bridge, SHELF_LOOSE, key);
            if (lua_rawgetp(S, SHELF_ATTACHED, key) == LUA_TBOOLEAN) {
                lua_pushvalue(S, -2);
                lua_rawsetp(S, SHELF_ATTACHED, key);
            }
            lua_pushnil(S);
            lua_rawsetp(S, mirror, key);
        }
    }
}

/* Pushes an attachment and returns true, or pushes nil. */
static bool attachment_push(lua_State *L, Bridge *bridge, const void *key) {
    if (shelf_get(L, bridge, SHELF_ATTACHED, key) == LUA_TBOOLEAN) {
        lua_pop(L, 1);
        if (shelf_get(L, bridge, SHELF_LOOSE, key) == LUA_TNIL) {
            bridge->used_unreachable = true;
            probe_restore(bridge);
            if (shelf_get(L, bridge, SHELF_ATTACHED, key) != LUA_TBOOLEAN) {
                lua_copy(L, -1, -2);
            }
            lua_pop(L, 1);
        }
    }
    return !lua_isnil(L, -1);
}

/* Ending a probe */

/* Returns the probed handle at `index`, if it was found unreachable and has not been pinned. */
static Handle *probe_unreachable(lua_State *L, int index) {
    Handle *handle = lua_touserdata(L, index);
    if (!handle || !handle->is_probed) {
        return NULL;
    }
    bool is_pinned = shelf_get(L, handle->bridge, SHELF_PINNED, handle) == LUA_TUSERDATA;
    lua_pop(L, 1);
    return !is_pinned && handle_is_due(L, handle) ? handle : NULL;
}

/* Decides whether to spare handles, and returns whether to release the unreachable probed ones. */
static bool probe_judge(lua_State *L, Bridge *bridge) {
    Owned owned = {.bridge = bridge};
    shelf_push(L, bridge, SHELF_PROBED);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const Handle *handle = probe_unreachable(L, -2);
        owned_count(handle ? handle->object : NULL, &owned);
    }
    owned_spread(&owned);
    bool all_die = !bridge->used_unreachable;
    bridge->spares_handles = bridge->used_unreachable;
    shelf_push(L, bridge, SHELF_ATTACHED);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 2)) {
        const void *key = lua_touserdata(L, -2);
        if (shelf_get(L, bridge, SHELF_LOOSE, key) == LUA_TNIL && lua_isboolean(L, -2)) {
            bridge->spares_handles = true;
            all_die = all_die && owned_has(&owned, key);
        }
    }
    lua_pop(L, 2);
    owned_free(&owned);
    return all_die && bridge->spares_handles;
}

static void probe_end(lua_State *L, Bridge *bridge) {
    bool releases = bridge->last_probe_released = probe_judge(L, bridge);
    probe_restore(bridge);
    bridge->is_probing = bridge->used_unreachable = false;
    shelf_push(L, bridge, SHELF_PROBED);
    for (lua_pushnil(L); lua_next(L, -2);) {
        Handle *handle = lua_touserdata(L, -2);
        bool is_released = releases && probe_unreachable(L, -2);
        if (handle) {
            handle->is_probed = false;
            shelf_remove(bridge, SHELF_PINNED, handle);
        }
        lua_copy(L, -2, -1);
        lua_pushnil(L);
        lua_rawset(L, -4);
        if (handle && is_released) {
            handle_release(handle);
        }
    }
    lua_pop(L, 1);
}

/* Noticing collections. The *canary* is garbage in a weak entry, which each collection clears. */

static int canary_finalize(lua_State *L) {
    Bridge *bridge = *(Bridge **)lua_touserdata(L, 1);
    shelf_get(L, bridge, SHELF_LOOSE, bridge);
    if (lua_rawequal(L, 1, -1)) { /* the state is closing */
        bridge->spares_handles = false;
    }
    probe_notice_collection(L, bridge);
    return 0;
}

static int canary_make(lua_State *L) {
    Bridge *bridge = lua_touserdata(L, 1);
    *(Bridge **)lua_newuserdatauv(L, sizeof(Bridge *), 0) = bridge;
    lua_newtable(L);
    add_function(L, "__gc", canary_finalize);
    lua_setmetatable(L, -2);
    shelf_put(L, bridge, SHELF_LOOSE, bridge);
    return 0;
}

/* Only finalizers call this. The first one after each collection does the work. */
static void probe_notice_collection(lua_State *L, Bridge *bridge) {
    lua_State *shelf = bridge->shelf;
    bool is_news = shelf_get(L, bridge, SHELF_LOOSE, bridge) == LUA_TNIL && !bridge->closed;
    lua_pop(L, 1);
    lua_pushnil(shelf);
    bool has_attachments = is_news && lua_next(shelf, SHELF_ATTACHED);
    lua_settop(shelf, SHELF_WEAK_VALUES);
    if (!is_news) {
        return;
    }
    bool has_canary = bridge_protect(L, canary_make, 0, bridge);
    lua_pop(L, 1);
    bridge->spares_handles = false;
    if (bridge->is_probing) {
        probe_end(L, bridge);
    } else if (bridge->collections_to_wait) {
        bridge->collections_to_wait--;
    } else if (has_canary && has_attachments) {
        probe_begin(L, bridge);
    }
}
