/*
 * A binding written by hand for this one type, to be both safe and fast. An object has one handle,
 * which holds a reference. Arguments are checked, and no name is compared or looked up in the
 * registry: the closures' upvalues are the members, the metatable and the weak table of handles.
 */
#include "binding.h"

#include <float.h>
#include <lauxlib.h>
#include <math.h>

#define MEMBERS lua_upvalueindex(1)
#define METATABLE lua_upvalueindex(2)
#define HANDLES lua_upvalueindex(3)

typedef enum Property { SPEED, LEVEL, LEADER } Property;

/* For a metamethod's own handle, since scripts cannot get at the metatable. */
static Unit *unit_at(lua_State *L, int index) {
    Unit *unit = *(Unit **)lua_touserdata(L, index);
    luaL_argcheck(L, unit != NULL, index, "it has been finalized");
    return unit;
}

static Unit *check_unit(lua_State *L, int index) {
    luaL_argexpected(L, lua_getmetatable(L, index) && lua_rawequal(L, -1, METATABLE), index,
                     "Unit");
    lua_pop(L, 1);
    return unit_at(L, index);
}

static int32_t check_int32(lua_State *L, int index) {
    lua_Integer number = luaL_checkinteger(L, index);
    luaL_argcheck(L, number >= INT32_MIN && number <= INT32_MAX, index, "out of range");
    return (int32_t)number;
}

static float check_float(lua_State *L, int index) {
    double number = luaL_checknumber(L, index);
    luaL_argcheck(L, fabs(number) <= FLT_MAX || !isfinite(number), index, "out of range");
    return (float)number;
}

static void push_unit(lua_State *L, Unit *unit) {
    if (lua_rawgetp(L, HANDLES, unit) == LUA_TNIL && unit) {
        *(Unit **)lua_newuserdatauv(L, sizeof(Unit *), 0) = ref_retain(unit);
        lua_pushvalue(L, METATABLE);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, HANDLES, unit);
    }
}

static int get(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, MEMBERS) != LUA_TNUMBER) {
        return 1;
    }
    const Unit *unit = unit_at(L, 1);
    switch ((Property)lua_tointeger(L, 3)) {
    case SPEED:
        lua_pushnumber(L, unit_get_speed(unit));
        break;
    case LEVEL:
        lua_pushinteger(L, unit_get_level(unit));
        break;
    case LEADER:
        push_unit(L, unit_get_leader(unit));
        break;
    }
    return 1;
}

static int set(lua_State *L) {
    lua_pushvalue(L, 2);
    luaL_argcheck(L, lua_rawget(L, MEMBERS) == LUA_TNUMBER, 2, "no such field");
    Unit *unit = unit_at(L, 1);
    switch ((Property)lua_tointeger(L, 4)) {
    case SPEED:
        unit_set_speed(unit, check_float(L, 3));
        break;
    case LEVEL:
        unit_set_level(unit, check_int32(L, 3));
        break;
    case LEADER:
        unit_set_leader(unit, lua_isnil(L, 3) ? NULL : check_unit(L, 3));
        break;
    }
    return 0;
}

static int boosted(lua_State *L) {
    lua_pushinteger(L, unit_boosted(check_unit(L, 1), check_int32(L, 2)));
    return 1;
}

static int finalize(lua_State *L) {
    Unit *unit = unit_at(L, 1);
    *(Unit **)lua_touserdata(L, 1) = NULL;
    ref_release(unit);
    return 0;
}

static int push_from_c(lua_State *L) {
    push_unit(L, lua_touserdata(L, 1));
    return 1;
}

/* The three upvalues start at `first`. */
static void add_function(lua_State *L, int first, int table, const char *name,
                         lua_CFunction function) {
    for (int i = 0; i < 3; i++) {
        lua_pushvalue(L, first + i);
    }
    lua_pushcclosure(L, function, 3);
    lua_setfield(L, table, name);
}

void binding_open(lua_State *L) {
    static const char *const names[] = {[SPEED] = "speed", [LEVEL] = "level", [LEADER] = "leader"};
    int members = lua_gettop(L) + 1;
    int metatable = members + 1;
    for (int i = 0; i < 4; i++) {
        lua_newtable(L);
    }
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    for (int i = SPEED; i <= LEADER; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, members, names[i]);
    }
    lua_pushboolean(L, false);
    lua_setfield(L, metatable, "__metatable");
    add_function(L, members, members, "boosted", boosted);
    add_function(L, members, metatable, "__index", get);
    add_function(L, members, metatable, "__newindex", set);
    add_function(L, members, metatable, "__gc", finalize);
    add_function(L, members, LUA_REGISTRYINDEX, "push a unit", push_from_c);
    lua_pop(L, 3);
}

void binding_push(lua_State *L, Unit *unit) {
    lua_getfield(L, LUA_REGISTRYINDEX, "push a unit");
    lua_pushlightuserdata(L, unit);
    lua_call(L, 1, 1);
}
