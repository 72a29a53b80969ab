#include "scene_binding.h"

#include <lauxlib.h>

/* Keys in the registry. */
#define NODE_TYPE "scene.Node"
#define HANDLES "scene.handles" /* from a living node's ref_id() to its handle */

typedef struct Handle {
    Node *node; /* NULL once it has died */
    lua_Integer id;
    lua_State *main_thread; /* a coroutine may be gone before the node is */
} Handle;

/* Handles */

/* A watcher must return, so this uses nothing that can raise an error. */
static void on_death(Ref *object, void *context) {
    (void)object;
    Handle *handle = context;
    lua_State *L = handle->main_thread;
    handle->node = NULL;
    if (lua_checkstack(L, 2)) { /* if not, the entry stays, and is harmless: ids are not reused */
        lua_getfield(L, LUA_REGISTRYINDEX, HANDLES);
        lua_pushnil(L);
        lua_rawseti(L, -2, handle->id);
        lua_pop(L, 1);
    }
}

/* The finalizer of HANDLES. Lua runs it after those of the scripts, which are newer. */
static int on_close(lua_State *L) {
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        Handle *handle = lua_touserdata(L, -1);
        if (handle->node) {
            ref_unwatch(handle->node, on_death, handle);
            handle->node = NULL;
        }
    }
    return 0;
}

static void require_memory(lua_State *L, bool succeeded) {
    if (!succeeded) {
        luaL_error(L, "not enough memory");
    }
}

/* Pushes the handle with this id, which is empty if it is new. */
static Handle *push_handle(lua_State *L, lua_Integer id) {
    lua_getfield(L, LUA_REGISTRYINDEX, HANDLES);
    int handles = lua_gettop(L);
    if (lua_rawgeti(L, handles, id) == LUA_TNIL) {
        Handle *handle = lua_newuserdatauv(L, sizeof *handle, 0);
        lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
        *handle = (Handle){.id = id, .main_thread = lua_tothread(L, -1)};
        /* The allocation may have run a script's finalizer, which may have asked for this node. */
        if (lua_rawgeti(L, handles, id) == LUA_TNIL) {
            lua_pop(L, 2);
            luaL_setmetatable(L, NODE_TYPE);
            lua_pushvalue(L, -1);
            lua_rawseti(L, handles, id);
        }
    }
    lua_replace(L, handles);
    lua_settop(L, handles);
    return lua_touserdata(L, -1);
}

void scene_push_node(lua_State *L, Node *node) {
    if (!node) {
        lua_pushnil(L);
        return;
    }
    lua_Integer id = (lua_Integer)ref_id(node);
    require_memory(L, id != 0);
    Handle *handle = push_handle(L, id);
    if (!handle->node) {
        require_memory(L, ref_watch(node, on_death, handle));
        handle->node = node;
    }
}

static Node *check_node(lua_State *L, int index) {
    Handle *handle = luaL_checkudata(L, index, NODE_TYPE);
    if (!handle->node) {
        luaL_error(L, "the node has been destroyed");
    }
    return handle->node;
}

/*
 * What scripts call. A Lua error is a longjmp, which would skip a release, so these functions own
 * nothing: all that they create is autoreleased.
 */

static int return_node(lua_State *L, Node *node) {
    scene_push_node(L, node);
    return 1;
}

static int return_created(lua_State *L, Node *node) {
    require_memory(L, node != NULL);
    return return_node(L, node);
}

static Vec2 check_vec2(lua_State *L, int index) {
    return (Vec2){(float)luaL_checknumber(L, index), (float)luaL_checknumber(L, index + 1)};
}

static int l_node(lua_State *L) {
    return return_created(L, node_create(luaL_checkstring(L, 1)));
}

static int l_sprite(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    const char *file = luaL_checkstring(L, 2);
    return return_created(L, as_node(sprite_create(name, image_create(file))));
}

static int l_clone(lua_State *L) {
    return return_created(L, node_clone(check_node(L, 1)));
}

static int l_alive(lua_State *L) {
    Handle *handle = luaL_checkudata(L, 1, NODE_TYPE);
    lua_pushboolean(L, handle->node != NULL);
    return 1;
}

static int l_name(lua_State *L) {
    lua_pushstring(L, node_get_name(check_node(L, 1)));
    return 1;
}

static int l_parent(lua_State *L) {
    return return_node(L, node_get_parent(check_node(L, 1)));
}

static int l_find(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    return return_node(L, node_find_child(check_node(L, 1), name));
}

static int l_add(lua_State *L) {
    Node *child = check_node(L, 2);
    luaL_argcheck(L, node_add_child(check_node(L, 1), child), 2, "cannot be added here");
    return return_node(L, child);
}

static int l_remove(lua_State *L) {
    /* The pool keeps it until the script returns, so the script can still add it elsewhere. */
    Node *node = ref_autorelease(ref_retain(check_node(L, 1)));
    require_memory(L, node != NULL);
    node_remove_from_parent(node);
    return 0;
}

static int l_position(lua_State *L) {
    Vec2 position = node_get_position(check_node(L, 1));
    lua_pushnumber(L, position.x);
    lua_pushnumber(L, position.y);
    return 2;
}

static int l_set_position(lua_State *L) {
    node_set_position(check_node(L, 1), check_vec2(L, 2));
    return 0;
}

static int l_set_velocity(lua_State *L) {
    node_set_velocity(check_node(L, 1), check_vec2(L, 2));
    return 0;
}

static int l_set_lifetime(lua_State *L) {
    Sprite *sprite = sprite_cast(check_node(L, 1));
    luaL_argcheck(L, sprite != NULL, 1, "sprite expected");
    sprite_set_lifetime(sprite, (float)luaL_checknumber(L, 2));
    return 0;
}

int luaopen_scene(lua_State *L) {
    static const luaL_Reg constructors[] = {{"node", l_node}, {"sprite", l_sprite}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"add", l_add},
        {"alive", l_alive},
        {"clone", l_clone},
        {"find", l_find},
        {"name", l_name},
        {"parent", l_parent},
        {"position", l_position},
        {"remove", l_remove},
        {"set_lifetime", l_set_lifetime},
        {"set_position", l_set_position},
        {"set_velocity", l_set_velocity},
        {NULL, NULL},
    };

    luaL_getsubtable(L, LUA_REGISTRYINDEX, HANDLES);
    lua_newtable(L);
    lua_pushcfunction(L, on_close);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);

    luaL_newmetatable(L, NODE_TYPE);
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");

    luaL_newlib(L, constructors);
    return 1;
}

int scene_pcall(lua_State *L, int argument_count, int result_count) {
    /* Popping it also pops any pool that a C function had open when an error jumped past it. */
    REF_POOL_SCOPE("script");
    return lua_pcall(L, argument_count, result_count, 0);
}
