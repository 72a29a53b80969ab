/*
 * host ORDER SCRIPT [ARGUMENT]...: runs a script, which has the modules and the table `host`.
 *
 * ORDER is `state` or `objects`: whether the state closes before what C holds is released, or
 * after. Either way no node may be left alive, nor any byte allocated.
 */
#include "ref_lua.h"
#include "ref_values.h"
#include "world_code.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

/* Lua's memory, or the runtime's. */
typedef struct Heap {
    size_t bytes;
    lua_Integer to_succeed; /* how many more allocations do, before some fail */
    lua_Integer to_fail;
    bool has_failed;
} Heap;

static Heap lua_heap, object_heap;
static RefArray *kept;
static char warnings[4096];

static void *reallocate(void *context, void *block, size_t old_size, size_t new_size) {
    Heap *heap = context;
    old_size = block ? old_size : 0;
    if (new_size > old_size && heap->to_fail && heap->to_succeed-- <= 0) {
        heap->to_fail--;
        heap->has_failed = true;
        return NULL;
    }
    heap->bytes += new_size - old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static void note_warning(void *context, const char *text, int continues) {
    (void)context;
    size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s%s", text, continues ? "" : "\n");
}

static lua_State *state_new(Heap *heap) {
#if LUA_VERSION_NUM >= 505
    return lua_newstate(reallocate, heap, 0);
#else
    return lua_newstate(reallocate, heap);
#endif
}

/* Those since the last call. */
static int host_warnings(lua_State *L) {
    lua_pushstring(L, warnings);
    warnings[0] = '\0';
    return 1;
}

/*
 * starve(heap, successes, failures, f): calls f while the heap, "lua" or "objects", fails like
 * that. Gives whether it did fail, and then what pcall would.
 */
static int host_starve(lua_State *L) {
    Heap *heap = strcmp(luaL_checkstring(L, 1), "lua") == 0 ? &lua_heap : &object_heap;
    *heap = (Heap){heap->bytes, luaL_checkinteger(L, 2), luaL_checkinteger(L, 3), false};
    lua_settop(L, 4);
    int status = lua_pcall(L, 0, 1, 0);
    heap->to_fail = 0;
    lua_pushboolean(L, heap->has_failed);
    lua_pushboolean(L, status == LUA_OK);
    lua_rotate(L, -3, 2);
    return 3;
}

static int host_bytes(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)lua_heap.bytes + (lua_Integer)object_heap.bytes);
    return 1;
}

static int host_living(lua_State *L) {
    lua_pushinteger(L, living_count);
    return 1;
}

static int host_count(lua_State *L) {
    lua_pushinteger(L, ref_count(ref_lua_check(L, 1, NULL)));
    return 1;
}

static int host_share(lua_State *L) {
    lua_pushboolean(L, ref_share(ref_lua_check(L, 1, NULL)));
    return 1;
}

/* The RefArray that C holds until the end. */
static int host_kept(lua_State *L) {
    ref_lua_push(L, kept);
    return 1;
}

/* What ref_print() writes, which is what C sees. */
static int host_printed(lua_State *L) {
    static char text[1 << 16];
    const Ref *object = ref_lua_check(L, 1, NULL);
    FILE *file = tmpfile();
    ref_print(object, file);
    rewind(file);
    size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    lua_pushlstring(L, text, length);
    return 1;
}

/* Emits from C, and gives all the damage that host.counter()'s callbacks have seen. */
static int host_emit(lua_State *L) {
    node_hit_emit(node_cast(ref_lua_check(L, 1, node_class())), (int32_t)luaL_checkinteger(L, 2));
    lua_pushinteger(L, damage_taken);
    return 1;
}

/* Emits `met` from C, with text that is borrowed from the node's name. */
static int host_meet(lua_State *L) {
    Node *node = node_cast(ref_lua_check(L, 1, node_class()));
    node_met_emit(node, node, node_get_name(node), node_get_position(node));
    return 0;
}

/* Keeps the newest living node, which C finds with no help from Lua. */
static int host_keep_newest(lua_State *L) {
    lua_pushboolean(L, ref_array_append(kept, living_nodes[living_count - 1]));
    return 1;
}

static int host_counter(lua_State *L) {
    ref_lua_push(L, damage_counter_create());
    return 1;
}

static int host_open(lua_State *L) {
    ref_lua_open(L, luaL_checkstring(L, 1));
    return 1;
}

/* Whether a new state, which fails after so many allocations, can open a module and use a node. */
static int use_in_new_state(lua_State *L) {
    ref_lua_open(L, "world");
    ref_lua_push(L, (Ref *)lua_touserdata(L, 1));
    lua_pushliteral(L, "another state's");
    lua_setfield(L, -2, "own");
    return 0;
}

static int host_new_state(lua_State *L) {
    Ref *node = ref_lua_check(L, 1, node_class());
    Heap heap = {0};
    lua_State *other = state_new(&heap);
    heap.to_succeed = luaL_checkinteger(L, 2);
    heap.to_fail = LUA_MAXINTEGER;
    lua_pushcfunction(other, use_in_new_state);
    lua_pushlightuserdata(other, node);
    lua_pushboolean(L, lua_pcall(other, 1, 0, 0) == LUA_OK);
    lua_close(other);
    return 1;
}

static const luaL_Reg host[] = {
    {"bytes", host_bytes},
    {"count", host_count},
    {"counter", host_counter},
    {"emit", host_emit},
    {"kept", host_kept},
    {"living", host_living},
    {"open", host_open},
    {"new_state", host_new_state},
    {"printed", host_printed},
    {"share", host_share},
    {"starve", host_starve},
    {"warnings", host_warnings},
    {"meet", host_meet},
    {"keep_newest", host_keep_newest},
    {NULL, NULL},
};

static bool run_script(lua_State *L, int argc, char **argv) {
    luaL_openlibs(L);
    luaL_newlib(L, host);
    lua_setglobal(L, "host");
    lua_getglobal(L, "debug");
    lua_getfield(L, -1, "traceback");
    int handler = lua_gettop(L);
    bool loaded = lua_checkstack(L, argc) && luaL_loadfile(L, argv[0]) == LUA_OK;
    for (int i = 1; loaded && i < argc; i++) {
        lua_pushstring(L, argv[i]);
    }
    if (!loaded || lua_pcall(L, argc - 1, 0, handler) != LUA_OK) {
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
        return false;
    }
    return true;
}

/* Uses the script's callbacks once more, whether or not the state is still there. */
static void release_kept(void) {
    for (size_t i = 0; i < ref_array_count(kept); i++) {
        Node *node = ref_autorelease(ref_retain(node_cast(ref_array_at(kept, i))));
        if (node) {
            node_hit_emit(node, 1);
            node_consult(node);
        }
    }
    ref_pool_clear(ref_pool_current());
    ref_array_clear(kept);
}

/* As in C, a script can make a strong cycle. A count that is too high still leaves its node. */
static void break_cycles(void) {
    for (long before = -1; before != living_count;) {
        before = living_count;
        for (long i = 0; i < living_count; i++) {
            ref_release_cyclic(ref_retain(living_nodes[i]));
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 3 || !ref_use_allocator(reallocate, &object_heap)) {
        return 2;
    }
    kept = ref_array_new();
    lua_State *L = state_new(&lua_heap);
    lua_setwarnf(L, note_warning, NULL);
    bool passed = run_script(L, argc - 2, argv + 2);
    if (strcmp(argv[1], "objects") == 0) {
        release_kept();
    }
    lua_close(L);
    release_kept();
    ref_release(kept);
    break_cycles();
    ref_shutdown();
    if (living_count || object_heap.bytes) {
        fprintf(stderr, "%ld nodes and %zu bytes are left\n", living_count, object_heap.bytes);
        return 1;
    }
    return !passed;
}
