"""The reflection and Lua add-ons as components of the CMake package."""

from workspace import Workspace

from harness import ROOT

FILES = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.21)
project(app C)
find_package(refgen REQUIRED COMPONENTS reflect lua)
refgen_add_library(notes SCHEMAS notes.yaml)
add_executable(app main.c)
target_link_libraries(app PRIVATE notes refgen::reflect refgen::lua)
""",
    "notes.yaml": "types: {Note: {fields: {text: string}}}\n",
    "main.c": """#include "notes.h"
#include "ref_lua.h"
#include "ref_reflect.h"
#include <lauxlib.h>

int main(void) {
    lua_State *L = luaL_newstate();
    ref_lua_open(L, "notes");
    lua_setglobal(L, "notes");
    (void)luaL_dostring(L, "return notes.Note.create('hello')");
    Ref *note = ref_lua_check(L, -1, note_class());
    puts(ref_string_get_value(ref_string_cast(ref_get(note, "text"))));
    lua_close(L);
}
""",
}


def test_a_program_links_both(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.folder.mkdir()
    for name, text in FILES.items():
        (workspace.folder / name).write_text(text)
    options = [f"-Drefgen_DIR={ROOT}/runtime/cmake", f"-DREFGEN_EXECUTABLE={workspace.command}"]
    workspace.run("cmake", "-B", "build", "-G", "Ninja", "-Werror=dev", *options)
    workspace.run("ninja", "-C", "build", "-j2")
    assert workspace.run("build/app").stdout == "hello\n"
