/* What each way of binding a Unit gives to scripts.c. */
#ifndef BENCH_BINDING_H
#define BENCH_BINDING_H

#include "units.h"

#include <lua.h>

void binding_open(lua_State *L);
void binding_push(lua_State *L, Unit *unit);

#endif
