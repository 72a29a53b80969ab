/* A history from Lua. */
#include "history_testing.h"

#include "ref_lua.h"

#include <lauxlib.h>
#include <lualib.h>

static const char script[] = "local root = drawing.Shape.create('root')\n"
                             "local history = ref_history.RefHistory.create(root)\n"
                             "root.at.x = 5\n"
                             "root.children[1] = drawing.Shape.create('child')\n"
                             "assert(history:commit('Add') and history:undo_label() == 'Add')\n"
                             "assert(history:undo() and root.at.x == 1 and #root.children == 0)\n"
                             "assert(history:redo() and root.children[1].parent == history.root)";

TEST(a_script_creates_a_history_and_calls_its_steps) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    ref_lua_open(L, "drawing");
    lua_setglobal(L, "drawing");
    ref_lua_open(L, "ref_history");
    lua_setglobal(L, "ref_history");
    assert_string_equal(luaL_dostring(L, script) ? lua_tostring(L, -1) : "", "");
    lua_close(L);
}
