/* The Lua example's binding, in a real Lua state. */
#include "scene_binding.h"

#include <lauxlib.h>
#include <lualib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Node *stage;
static lua_State *lua;
static long allocations_left; /* before Lua runs out of memory; negative for never */

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    if (!new_size) {
        if (block) {
            memset(block, 0xAA, old_size); /* ASan does not see Lua's own use of a freed block */
        }
        free(block);
        return NULL;
    }
    if (!block || new_size > old_size) {
        if (!allocations_left) {
            return NULL;
        }
        allocations_left -= allocations_left > 0;
    }
    return realloc(block, new_size);
}

/* A host's function that has a pool open, with an object in it, when it raises an error. */
static int fail_in_a_pool(lua_State *L) {
    ref_pool_push("abandoned");
    scene_push_node(L, node_create("stranded"));
    lua_setglobal(L, "stranded");
    return luaL_error(L, "failed in a pool");
}

static int end_the_stage(lua_State *L) {
    (void)L;
    ref_release(stage);
    stage = NULL;
    return 0;
}

static lua_State *open_state(void) {
    allocations_left = -1;
    lua_State *L = lua_newstate(allocate, NULL);
    luaL_openlibs(L);
    luaL_requiref(L, "scene", luaopen_scene, true);
    lua_pop(L, 1);
    lua_register(L, "fail_in_a_pool", fail_in_a_pool);
    lua_register(L, "end_the_stage", end_the_stage);
    scene_push_node(L, stage);
    lua_setglobal(L, "stage");
    return L;
}

static void close_state(void) {
    if (lua) {
        lua_close(lua);
        lua = NULL;
    }
}

static int set_up(void **state) {
    (void)state;
    stage = node_new("stage");
    lua = open_state();
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    close_state();
    end_the_stage(NULL);
    ref_pool_clear(ref_pool_current());
    return 0;
}

static void assert_no_pool_is_open(void) {
    assert_string_equal(ref_pool_name(ref_pool_current()), "default");
    assert_int_equal(ref_pool_count(ref_pool_current()), 0);
}

/* The script's error, or "". */
static const char *error_of(const char *script) {
    lua_settop(lua, 0);
    assert_int_equal(luaL_loadstring(lua, script), LUA_OK);
    int status = scene_pcall(lua, 0, 0);
    assert_no_pool_is_open();
    return status == LUA_OK ? "" : lua_tostring(lua, -1);
}

#define assert_runs(script) assert_string_equal(error_of(script), "")
#define assert_raises(script, message) assert_non_null(strstr(error_of(script), (message)))

/* One userdata for each object */

static void every_way_to_a_node_gives_one_userdata(void **state) {
    (void)state;
    assert_runs("ship = scene.node('ship')\n"
                "assert(type(ship) == 'userdata')\n"
                "assert(rawequal(stage:add(ship), ship) and rawequal(stage:find('ship'), ship))\n"
                "assert(rawequal(ship:parent(), stage))\n"
                "assert(not rawequal(ship:clone(), ship))");
    scene_push_node(lua, node_find_child(stage, "ship"));
    lua_getglobal(lua, "ship");
    assert_true(lua_rawequal(lua, -1, -2));
}

static void a_handle_lasts_as_long_as_its_node_and_no_longer(void **state) {
    (void)state;
    assert_runs("notes = setmetatable({}, {__mode = 'k'})\n"
                "notes[stage:add(scene.node('ship'))] = 'fast'");
    assert_runs("collectgarbage()\n"
                "assert(notes[stage:find('ship')] == 'fast')\n"
                "stage:find('ship'):remove()");
    assert_runs("collectgarbage()\n"
                "assert(next(notes) == nil)");
}

static void a_node_at_a_dead_ones_address_has_a_new_handle(void **state) {
    (void)state;
    assert_runs("seen = {}");
    for (int i = 0; i < 500; i++) { /* enough for the slabs to use blocks again */
        assert_runs("local node = scene.node('brief')\n"
                    "assert(not seen[node] and node:name() == 'brief')\n"
                    "seen[node] = true");
    }
    assert_runs("for node in pairs(seen) do assert(not node:alive()) end");
}

static void two_states_have_a_handle_each(void **state) {
    (void)state;
    lua_State *first = lua;
    lua = open_state();
    lua_close(first);
    assert_runs("assert(stage:name() == 'stage')");
    end_the_stage(NULL);
    assert_runs("assert(not stage:alive())");
}

/* Dead objects */

static void every_method_of_a_dead_handle_raises_an_error(void **state) {
    (void)state;
    assert_runs("ship = stage:add(scene.sprite('ship', 'ship.png'))");
    node_remove_from_parent(node_find_child(stage, "ship"));
    assert_runs("assert(not ship:alive())\n"
                "local tried = 0\n"
                "for name, method in pairs(getmetatable(ship).__index) do\n"
                "    if name ~= 'alive' then\n"
                "        local ok, message = pcall(method, ship, name == 'add' and stage or 1, 2)\n"
                "        assert(not ok and message:find('has been destroyed'), name)\n"
                "        tried = tried + 1\n"
                "    end\n"
                "end\n"
                "assert(tried == 10)");
    assert_raises("stage:add(ship)", "has been destroyed");
}

static void a_node_with_no_parent_lasts_until_the_script_returns(void **state) {
    (void)state;
    assert_runs("loose = scene.node('loose')\n"
                "kept = stage:add(scene.node('kept'))");
    assert_raises("loose:name()", "has been destroyed");
    assert_runs("kept:remove()\n"
                "stage:add(kept)");
    assert_runs("assert(kept:name() == 'kept')");
}

static void a_node_outlives_the_coroutine_that_made_it(void **state) {
    (void)state;
    assert_runs("coroutine.wrap(function() ship = stage:add(scene.node('ship')) end)()\n"
                "collectgarbage()");
    assert_runs("coroutine.wrap(function()\n"
                "    end_the_stage()\n"
                "    assert(not stage:alive() and not ship:alive())\n"
                "end)()");
}

static void wrong_arguments_raise_errors(void **state) {
    (void)state;
    assert_raises("stage:add(io.stdout)", "scene.Node expected");
    assert_raises("stage:add(stage)", "cannot be added here");
    assert_raises("stage:set_lifetime(1)", "sprite expected");
    assert_raises("scene.sprite('ship')", "string expected");
}

/* Errors and pools. error_of() checks the pools after every script. */

static void an_error_in_a_script_leaves_no_pool_open(void **state) {
    (void)state;
    assert_raises("made = scene.node('made')\n"
                  "error('on purpose')",
                  "on purpose");
    assert_runs("assert(not made:alive())");
}

static void an_error_that_jumps_past_a_pool_leaves_none_open(void **state) {
    (void)state;
    assert_raises("fail_in_a_pool()", "failed in a pool");
    assert_runs("assert(not stranded:alive())");
    assert_runs("assert(not pcall(fail_in_a_pool) and stranded:alive())");
    assert_runs("assert(not stranded:alive())");
}

static void lua_may_run_out_of_memory_anywhere(void **state) {
    const char *script = "local ship = stage:add(scene.sprite('ship', 'ship.png'))\n"
                         "for i = 1, 8 do ship:add(scene.node('part' .. i)) end\n"
                         "stage:add(ship:clone()):find('part8'):remove()";
    int status = LUA_ERRMEM;
    long allowed = 0;
    for (; status == LUA_ERRMEM; allowed++) {
        assert_int_equal(luaL_loadstring(lua, script), LUA_OK);
        allocations_left = allowed;
        status = scene_pcall(lua, 0, 0);
        allocations_left = -1;
        assert_no_pool_is_open();
        assert_runs("local ship = stage:find('ship')\n"
                    "assert(not ship or ship:alive() and ship == stage:find('ship'))");
        tear_down(state);
        set_up(state);
    }
    assert_int_equal(status, LUA_OK);
    assert_true(allowed > 10);
}

/* Closing the state */

static void the_state_may_close_before_the_nodes_die(void **state) {
    (void)state;
    assert_runs("stage:add(scene.node('ship')):add(scene.node('flame'))");
    close_state();
    assert_int_equal(ref_count(node_find_child(node_find_child(stage, "ship"), "flame")), 1);
    end_the_stage(NULL);
}

static void the_state_may_close_after_the_nodes_die(void **state) {
    (void)state;
    assert_runs("flame = stage:add(scene.node('ship')):add(scene.node('flame'))");
    end_the_stage(NULL);
    assert_runs("assert(not stage:alive() and not flame:alive())");
    close_state();
}

static void a_finalizer_may_use_nodes_while_the_state_closes(void **state) {
    (void)state;
    assert_runs("last_words = setmetatable({}, {__gc = function()\n"
                "    stage:add(scene.node('late'))\n"
                "    scene.node('loose')\n"
                "end})");
    close_state();
    assert_non_null(node_find_child(stage, "late"));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_way_to_a_node_gives_one_userdata),
        TEST(a_handle_lasts_as_long_as_its_node_and_no_longer),
        TEST(a_node_at_a_dead_ones_address_has_a_new_handle),
        TEST(two_states_have_a_handle_each),
        TEST(every_method_of_a_dead_handle_raises_an_error),
        TEST(a_node_with_no_parent_lasts_until_the_script_returns),
        TEST(a_node_outlives_the_coroutine_that_made_it),
        TEST(wrong_arguments_raise_errors),
        TEST(an_error_in_a_script_leaves_no_pool_open),
        TEST(an_error_that_jumps_past_a_pool_leaves_none_open),
        TEST(lua_may_run_out_of_memory_anywhere),
        TEST(the_state_may_close_before_the_nodes_die),
        TEST(the_state_may_close_after_the_nodes_die),
        TEST(a_finalizer_may_use_nodes_while_the_state_closes),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ref_shutdown();
    return failures;
}
