/* What the parts of the Lua add-on have in common. */
#ifndef REF__LUA_BRIDGE_H
#define REF__LUA_BRIDGE_H

#include "../access.h"
#include "../../memory/links.h"

#include <lua.h>

/* A handle's reference. Lua skips a finalizer that it cannot call, so the bridge lists these. */
typedef struct Hold {
    Link link;
    Ref *object;
} Hold;

/* The add-on's part of one state. It is a userdata, whose finalizer runs as the state closes. */
typedef struct Bridge {
    lua_State *main;
    lua_State *shelf; /* a thread that never runs or allocates: its stack holds the tables below */
    Link *holds;
    Link *relays;
    bool closed;
    size_t debt;           /* bytes that the collector has not been told of */
    int heap_kilobytes;    /* Lua's own, when a value was last anchored */
    uintptr_t first_frame; /* where on the C stack the outermost callback runs, or 0 */
} Bridge;

/* The keys of each are addresses. */
typedef enum Shelved {
    HANDLES = 1, /* of objects; weak */
    METATABLES,  /* of classes, structs and kinds of container */
    OWN_FIELDS,  /* of objects */
    FUNCTIONS,   /* of callbacks' keepers, which clones have in common */
    LAST_SHELVED = FUNCTIONS
} Shelved;

/* The userdata of an object. */
typedef struct Handle {
    Ref *object; /* NULL once it is finalized */
    Bridge *bridge;
    Hold *hold;
    bool reprieved; /* its finalizer is due, but must wait for another collection */
    bool weighed;
} Handle;

/* The context of a callback that a Lua function answers. */
typedef struct Relay {
    Ref__Relay base;
    Link link;
    Bridge *bridge; /* NULL once the state has closed */
    const void *keeper;
} Relay;

/* The calls from a part to a later one. Each collects. */

static void object_metatable_build(lua_State *L, const void *cls);
static void struct_metatable_build(lua_State *L, const void *type);
static void container_metatable_push(lua_State *L, Bridge *bridge, Ref__Shape shape);
static void callback_push_new(lua_State *L, const RefClass *cls, int function, Handle *target);

#endif
