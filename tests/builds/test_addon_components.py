"""The reflection, Lua and property list add-ons as components of the CMake package."""

import pytest
from workspace import Workspace

from harness import ROOT

FILES = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.21)
project(app C)
find_package(refgen REQUIRED COMPONENTS reflect lua plist)
refgen_add_library(notes SCHEMAS notes.yaml)
add_executable(app main.c)
target_link_libraries(app PRIVATE notes refgen::reflect refgen::lua refgen::plist)
""",
    "notes.yaml": "types: {Note: {fields: {text: string}}}\n",
    "main.c": """#include "notes.h"
#include "ref_lua.h"
#include "ref_plist.h"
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
    return !ref_plist_read("<true/>", 7, NULL);
}
""",
}


def test_a_program_links_them_all(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.folder.mkdir()
    for name, text in FILES.items():
        (workspace.folder / name).write_text(text)
    options = [f"-Drefgen_DIR={ROOT}/runtime/cmake", f"-DREFGEN_EXECUTABLE={workspace.command}"]
    workspace.run("cmake", "-B", "build", "-G", "Ninja", "-Werror=dev", *options)
    workspace.run("ninja", "-C", "build", "-j2")
    assert workspace.run("build/app").stdout == "hello\n"


@pytest.mark.parametrize(
    ("line", "library"),
    [
        ("#define LUA_VERSION_NUM\t\t503", None),
        ("#define LUA_VERSION_MINOR_N\t6", None),
        ("#define LUA_VERSION_MINOR_N\t5", "liblua5.5.a"),
    ],
)
def test_only_a_lua_that_fits_is_taken_with_its_own_library(tmp_path, line, library):
    workspace = Workspace(tmp_path)
    files = {"other/include/lua.h": line, "other/lib/liblua5.5.a": ""}
    files["CMakeLists.txt"] = "".join(FILES["CMakeLists.txt"].splitlines(keepends=True)[:3])
    for name, text in files.items():
        (workspace.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace.folder / name).write_text(text)
    options = [f"-Drefgen_DIR={ROOT}/runtime/cmake", f"-DREFGEN_EXECUTABLE={workspace.command}"]
    options.append(f"-DCMAKE_PREFIX_PATH={workspace.folder}/other")
    said = workspace.run("cmake", "-B", "build", "-G", "Ninja", "-L", *options).stdout
    found = [line for line in said.splitlines() if line.startswith("REFGEN_LUA_")]
    assert ["/other/" in line for line in found] == [bool(library)] * 2
    assert (library or "5.4") in found[1]
