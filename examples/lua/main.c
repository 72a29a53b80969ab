/* Runs a script, then calls its update(frame) once a frame. An error there ends only that call. */
#include "scene_binding.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 4 };
static const float FRAME_SECONDS = 0.5f;

static bool report(lua_State *L, int status) {
    if (status != LUA_OK) {
        printf("  error: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "(not a string)");
        lua_pop(L, 1);
    }
    return status == LUA_OK;
}

static bool play(lua_State *L, Node *stage, const char *script) {
    luaL_openlibs(L);
    luaL_requiref(L, "scene", luaopen_scene, true);
    lua_pop(L, 1);
    scene_push_node(L, stage);
    lua_setglobal(L, "stage");
    if (!report(L, luaL_loadfile(L, script)) || !report(L, scene_pcall(L, 0, 0))) {
        return false;
    }
    for (int frame = 1; frame <= FRAMES; frame++) {
        printf("frame %d\n", frame);
        lua_getglobal(L, "update");
        lua_pushinteger(L, frame);
        report(L, scene_pcall(L, 1, 0));
        if (!node_update_tree(stage, FRAME_SECONDS)) {
            return false;
        }
        node_draw_tree(stage);
        ref_pool_clear(ref_pool_current());
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: play SCRIPT\n", stderr);
        return EXIT_FAILURE;
    }
    Node *stage = node_new("stage");
    lua_State *L = luaL_newstate();
    bool succeeded = stage && L && play(L, stage, argv[1]);
    if (L) {
        lua_close(L);
    }
    ref_release(stage);
    ref_shutdown();
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
