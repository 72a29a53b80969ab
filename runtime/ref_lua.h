/**
 * @file
 * The Lua add-on: scripts use any object, as its schema describes it.
 *
 * Compile ref_lua.c and link Lua 5.4 or 5.5. Like Lua's own functions, these raise a Lua error when
 * they fail.
 */
#ifndef REF__LUA_H
#define REF__LUA_H

#include "ref.h"

REF__BEGIN_DECLARATIONS

#include <lua.h>

/** Pushes a table of the types and enums of a module, such as "scene". */
void ref_lua_open(lua_State *L, const char *module);

/** Pushes the object's one handle, which holds a reference. NULL, or a dying object, pushes nil. */
#define ref_lua_push(L, object) ref__lua_push((L), REF(object))

/** The object at `index`, borrowed from its handle. It must be a `cls`, unless that is NULL. */
REF__LENDS Ref *ref_lua_check(lua_State *L, int index, const RefClass *cls);

void ref__lua_push(lua_State *L, Ref *object);

REF__END_DECLARATIONS

#ifdef __cplusplus
REF__TEMPLATE(ref_lua_push, (lua_State * L, const Object &object), L, object)
#undef ref_lua_push
#endif

#endif
