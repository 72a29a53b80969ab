/*
 * What the files of the Lua add-on share.
 *
 * The *bridge* is the add-on's part of one Lua state. A *handle* is the userdata of an object, and
 * holds a reference to it. A *view* is the userdata of a struct or a container inside an object.
 * An *attachment* is a Lua value that belongs to an object: the table of a script's own fields, or
 * the function of a callback.
 *
 * Two facts about Lua shape every file.
 *  - An error is a longjmp. So nothing is retained or allocated across a call that can raise one,
 *    unless that call is protected.
 *  - Making a string, a table, a closure or a userdata can run finalizers, and so any script, which
 *    may change a field or finalize a handle that is on the stack. A function that can do this is
 *    said to *collect*. No place or object is remembered across one: it is found again.
 */
#ifndef REF__LUA_BRIDGE_H
#define REF__LUA_BRIDGE_H

#include "../../../ref_lua.h"
#include "../../inspect/inspect.h"
#include "../../memory/links.h"
#include "ref_values.h"

#include <lauxlib.h>
#include <limits.h>
#include <stdlib.h>

_Static_assert((LUA_VERSION_NUM == 504 || LUA_VERSION_NUM == 505) &&
                   sizeof(lua_Integer) == sizeof(int64_t),
               "this add-on is for Lua 5.4 or 5.5, with 64-bit integers");

/* It is a userdata, whose finalizer runs as the state closes. */
typedef struct Bridge {
    lua_State *main;
    lua_State *shelf; /* a thread that never runs or allocates: its stack holds the tables below */
    Link *holds;
    Link *relays;
    bool closed;
    bool has_own_fields;   /* whether any object ever had some */
    size_t debt;           /* bytes that the collector has not been told of */
    int heap_kilobytes;    /* the size of Lua's heap when an attachment was last added */
    int least_kilobytes;   /* its least size since the last collection that the bridge ran */
    uintptr_t first_frame; /* where on the C stack the outermost callback runs, or 0 */

    /* cycles.c explains these. */
    bool is_probing;
    bool used_unreachable;
    bool spares_handles;
    bool last_probe_released;
    size_t collections_to_wait;
} Bridge;

/* The tables on the shelf. Their keys are addresses, except in PROBED. */
typedef enum Shelved {
    SHELF_HANDLES = 1, /* by object; the values are weak */
    SHELF_METATABLES,  /* by class, struct or shape of container */
    SHELF_ADDED,       /* what scripts have added to types, by class */
    SHELF_ATTACHED,    /* by object, or by a callback's relay; false for one that is loose */
    SHELF_LOOSE,       /* the loose attachments; the values are weak */
    SHELF_PROBED,      /* a probe's handles and mirrors, as weak keys */
    SHELF_PINNED,      /* for each of a probe's handles, false or the handle itself */
    SHELF_WEAK_VALUES  /* the metatable of a table whose values are weak */
} Shelved;

/* The user values of handles and views. */
enum { USER_VIEWS = 1, USER_MIRROR = 2, USER_PARENT = 2, USER_KEY = 3, USER_OLD_ITEMS = 3 };

/* A handle's reference. Lua skips a finalizer that it cannot call, so the bridge lists these. */
typedef struct Hold {
    Link link;
    Ref *object;
} Hold;

typedef struct Handle {
    Ref *object; /* NULL once it is finalized */
    Bridge *bridge;
    Hold *hold;
    bool is_lent; /* its finalizer is due, but C has borrowed the object since */
    bool is_probed;
    bool is_weighed;
} Handle;

/* A view holds no address, only the step from its parent, so it never dangles. */
typedef struct View {
    Handle *handle;
    const struct View *parent; /* NULL for a field of the object */
    const Ref__Field *field;   /* the container; or what holds the struct, which is its `item` */
    bool is_container;
    bool is_detached;
    size_t index;   /* an item's; in a list's view, a bound on those of its items' views */
    Ref__Value key; /* an item's, in a map */
    const Handle *key_handle; /* if the key is an object */
} View;

/* The context of a callback that a Lua function answers. */
typedef struct Relay {
    Ref__Relay base;
    Link link;
    Bridge *bridge; /* NULL once the state has closed */
} Relay;

/*
 * A stretch of C that may run users' code, and never raises. It keeps an object alive, and its end
 * releases what was autoreleased meanwhile, so that a script's loop does not fill the host's pool.
 */
typedef struct HostCall {
    Ref *object;
    RefPool pool;
} HostCall;

/* Room for a struct or for a call's arguments. What is larger goes in a userdata. */
typedef union Scratch {
    Ref__Argument first;
    char bytes[256];
} Scratch;

typedef struct CallFrame {
    void **addresses;
    void *result;
    bool has_objects;
    Scratch scratch;
} CallFrame;

/* Their addresses are keys: in the registry, and in the metatables of handles and of views. */
static const char bridge_key, handle_mark, view_mark;

#define RAISES _Noreturn __attribute__((__cold__))
#define RAISE(L, ...) (lua_pushfstring((L), __VA_ARGS__), bridge_raise(L))

/* An index that stands for the end of a list, wherever that is by the time of the edit. */
#define AT_LIST_END (SIZE_MAX - 1)

/* A set of shapes has a bit for each. */
#define SHAPE_BIT(shape) (1U << REF__##shape)
#define INDEXED_SHAPES (SHAPE_BIT(ARRAY) | SHAPE_BIT(LIST))
#define KEYED_SHAPES (SHAPE_BIT(SET) | SHAPE_BIT(MAP))

/* bridge.c */
RAISES static void bridge_raise(lua_State *L);
RAISES static void bridge_raise_error(lua_State *L, RefError error);
static bool bridge_protect(lua_State *L, lua_CFunction body, int count, void *data);
static inline void *marked_userdata(lua_State *L, int index, const char *mark);
static void add_function(lua_State *L, const char *name, lua_CFunction function);
static inline void *scratch_get(lua_State *L, Scratch *scratch, size_t size);
static int return_iterator(lua_State *L, lua_CFunction next);
static inline HostCall host_begin(Ref *object);
static inline void host_end(HostCall call);
static void host_finish(lua_State *L, HostCall call, bool succeeded);
static void host_release(Ref *owned);
static void shelf_push(lua_State *L, const Bridge *bridge, Shelved table);
static inline int shelf_get(lua_State *L, const Bridge *bridge, Shelved table, const void *key);
static void shelf_put(lua_State *L, const Bridge *bridge, Shelved table, const void *key);
static void shelf_remove(const Bridge *bridge, Shelved table, const void *key);
static inline void metatable_push(lua_State *L, Bridge *bridge, const void *key,
                                  void (*build)(lua_State *, const void *));
static void metatable_new(lua_State *L, const char *name, const char *mark);
static Bridge *bridge_of(lua_State *L);

/* gc_pressure.c */
static void pressure_apply(lua_State *L, Bridge *bridge);
static inline void pressure_add_value(Bridge *bridge, const Ref__Value *value);
static void pressure_add_attachment(lua_State *L, Bridge *bridge);
static void pressure_add_result(lua_State *L, Handle *handle);

/* handle.c */
static Ref *hold_free(Hold *hold);
static inline Handle *handle_test(lua_State *L, int index);
static inline Ref *handle_object(lua_State *L, const Handle *handle);
static Handle *handle_check(lua_State *L, int index, const RefClass *cls);
static bool handle_is_due(lua_State *L, const Handle *handle);
static Ref *handle_lend(lua_State *L, int index, const RefClass *cls);
static void handle_release(Handle *handle);
static int handle_finalize(lua_State *L);
static void handle_push_owned(lua_State *L, Bridge *bridge, Ref *object);
static inline void handle_push(lua_State *L, Bridge *bridge, Ref *object);
static void handle_push_new(lua_State *L, Bridge *bridge, HostCall call, Ref *object);

/* cycles.c */
static inline void probe_pin(lua_State *L, int index, const Handle *handle);
static bool attachment_push(lua_State *L, Bridge *bridge, const void *key);
static int canary_make(lua_State *L);
static void probe_notice_collection(lua_State *L, Bridge *bridge);

/* own_fields.c */
static bool own_fields_find(lua_State *L, const Handle *handle);
static void own_fields_forget(Ref *object, void *bridge);
static int own_field_set(lua_State *L, const Handle *handle);
static void own_fields_copy(lua_State *L, const Handle *source, const Handle *copy, bool is_deep);

/* to_lua.c */
static void push_struct_table(lua_State *L, const Ref__Type *type, const char *copy);
static void push_value(lua_State *L, Bridge *bridge, const Ref__Value *value);
REF__ALWAYS_INLINE void push_slot(lua_State *L, Bridge *bridge, const Ref__Type *type,
                                  const void *slot);

/* view.c */
static inline View *view_test(lua_State *L, int index);
static inline void *view_slot_of(void *table, const Ref__Value *key);
static inline void *view_slot_at(const Ref__Field *field, void *storage, size_t index);
static inline void *view_slot(lua_State *L, const View *view);
static inline void require_writable(lua_State *L, const Ref__Field *field);
static inline void *view_slot_to_edit(lua_State *L, const View *view);
static Ref__Place view_place(const View *view);
static void view_push(lua_State *L, int parent, const View *model);
static void view_push_field(lua_State *L, int parent, Handle *handle, const View *outer,
                            const Ref__Field *field);
static void view_detach_items(lua_State *L, int container);
static void view_detach(lua_State *L, int parent, int stored);
static void view_detach_from(lua_State *L, int list, size_t index);
static View *view_of_container(lua_State *L, int index);
static View *view_check(lua_State *L, unsigned shapes, int arguments);
static View *view_check_writable(lua_State *L, unsigned shapes, int arguments);
static void bridge_edit(lua_State *L, Bridge *bridge, const Ref__Place *place, Ref__Edit edit,
                        const Ref__Value *value);
REF__ALWAYS_INLINE bool bridge_store(lua_State *L, const Handle *handle, const Ref__Field *field,
                                     void *slot);

/* from_lua.c */
RAISES static void refuse_type(lua_State *L, int index, const Ref__Field *field, const char *want);
RAISES static void refuse_extern(lua_State *L, const Ref__Field *field);
RAISES static void refuse_member(lua_State *L, int key, const Ref__Type *type);
static inline Ref__Value take_unfitted(lua_State *L, int index, const Ref__Type *type);
REF__ALWAYS_INLINE bool take_quickly(lua_State *L, int index, const Ref__Type *type, void *slot);
REF__ALWAYS_INLINE void take_argument(lua_State *L, int index, const Ref__Field *field,
                                      void *argument);
static inline Ref__Value take_key(lua_State *L, int index, const Ref__Field *field);
static inline void take_prepare(lua_State *L, int index, const Ref__Field *field);
static inline Ref__Value take_item(lua_State *L, int index, const Ref__Field *field,
                                   Scratch *scratch);
static Ref__Value take_whole(lua_State *L, int index, const Ref__Field *field, Scratch *scratch);

/* method.c */
REF__ALWAYS_INLINE void call_frame_fill(lua_State *L, const Ref__Method *method, CallFrame *frame);
static void call_frame_retain(const Ref__Method *method, void *const *addresses);
static void call_frame_release(const Ref__Method *method, void *const *addresses);
static void add_methods(lua_State *L, const RefClass *cls, int metatable);

/* callback.c */
static void relay_push_new(lua_State *L, const RefClass *cls, int function, Handle *target);

/* struct.c */
static inline bool field_has_view(const Ref__Field *field);
static void struct_metatable_build(lua_State *L, const void *key);

/* items.c */
static size_t items_count(lua_State *L, const View *view);
static size_t take_index(lua_State *L, int index, const View *view);
static void items_push_at(lua_State *L, int container, size_t index);
static void items_edit_at(lua_State *L, Ref__Edit edit, size_t index);
static ptrdiff_t items_find(lua_State *L, const View *view, int index);
static inline void *items_slot_of(lua_State *L, const View *view, int index);
static bool items_push_of(lua_State *L, int container, int key);
static bool items_edit_of(lua_State *L, Ref__Edit edit);
static bool items_push_next(lua_State *L, int container, size_t *position);

/* replace_items.c */
static void items_gather(lua_State *L, int source, const Ref__Field *field);
static void items_replace(lua_State *L, const Handle *handle, const Ref__Field *field, int source,
                          const uint32_t *order);
static int verb_sort(lua_State *L);

/* signal.c */
static int verb_connect(lua_State *L);
static int verb_disconnect(lua_State *L);
static int verb_emit(lua_State *L);

/* container.c */
static int verb_count(lua_State *L);
static void add_verbs(lua_State *L, Ref__Shape shape);
static int container_read(lua_State *L);
RAISES static void refuse_signal(lua_State *L, const Ref__Field *field);
static int container_write(lua_State *L);
static int container_pairs(lua_State *L);
static void container_metatable_push(lua_State *L, Bridge *bridge, Ref__Shape shape);

/* object.c */
static void handle_metatable_build(lua_State *L, const void *key);

/* module.c */
static int type_return_added(lua_State *L, const Bridge *bridge, const RefClass *cls);
static void push_module(lua_State *L, const char *name);

#endif
