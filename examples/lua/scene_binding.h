/*
 * The scene example's nodes, for Lua 5.4.
 *
 * A script has handles, and owns nothing: a node that has no parent when the call into the script
 * returns is destroyed, unless C holds it. Using its handle then raises an error. The state may be
 * closed before or after its nodes die.
 */
#ifndef SCENE_BINDING_H
#define SCENE_BINDING_H

#include "scene_tree.h"

#include <lua.h>

/** Opens the library `scene`. Call it once, through luaL_requiref(), before any script runs. */
int luaopen_scene(lua_State *L);

/** Pushes the node's one handle, or nil for NULL. */
void scene_push_node(lua_State *L, Node *node);

/** lua_pcall() in a pool of its own, which is popped whether or not the script raises an error. */
int scene_pcall(lua_State *L, int argument_count, int result_count);

#endif
