"""A new add-on is its files and one row of the table."""

import shlex

import pytest
from workspace import Workspace, copy_checkout, edit, oldest_cmake

from harness import REFGEN, run

ROWS = """ADDONS = {
    "new": Addon("is new", Library("Lua 5.4", "lua.h", ("lua5.4", "lua"), "liblua5.4-dev"),
        needs=("base",)),
    "base": Addon("is needed"),
    "lost": Addon("is lost", library=Library("Nothing", "no.h", ("no",), "libno-dev")),
"""
FILES = {
    "ref_new.h": "#include <lauxlib.h>\nint ref_new(void);\n",
    "ref_new.c": '#include "ref/addons/new/part.c"\n',
    "ref/addons/new/part.c": '#include "../../port/only.h"\n'
    "int ref_new(void) { return ref_base(); }\n",
    "ref_base.h": "",
    "ref_base.c": "int ref_base(void) { return 7; }\n",
    "ref/port/only.h": '#include "../../ref.h"\n#define SEVEN 7\nint ref_base(void);\n',
    "ref_lost.h": "",
    "ref_lost.c": "",
}
PROJECT = """cmake_minimum_required(VERSION 3.21)
project(app C)
find_package(refgen REQUIRED COMPONENTS new OPTIONAL_COMPONENTS lost)
message(STATUS "new ${refgen_new_FOUND}, lost ${refgen_lost_FOUND}")
find_package(refgen COMPONENTS lost)
add_executable(app main.c)
target_link_libraries(app PRIVATE refgen::new)
"""


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = copy_checkout(tmp_path_factory.mktemp("addons") / "checkout")
    edit(folder / "generator/base/addons.py", "ADDONS = {\n", ROWS)
    for name, text in FILES.items():
        (folder / "runtime" / name).parent.mkdir(exist_ok=True)
        (folder / "runtime" / name).write_text(text)
    return folder


def test_an_addon_brings_what_it_includes_and_only_then(checkout, tmp_path):
    def written(name, *options):
        folder = tmp_path / name
        run(*REFGEN, "runtime", "-o", folder, *options, cwd=checkout)
        return {str(path.relative_to(folder)) for path in folder.rglob("*.*")}

    core = written("core")
    assert not core & FILES.keys()
    assert written("new", "--with", "new") - core == {
        "ref_new.h",
        "ref_new.c",
        "ref_base.h",
        "ref_base.c",
    }
    assert "#define SEVEN 7" in (tmp_path / "new/ref_new.c").read_text()


def test_cmake_has_it_as_a_component(checkout, tmp_path):
    workspace = Workspace(tmp_path)
    edit(workspace.command, "exec ", f"PYTHONPATH={shlex.quote(str(checkout))} exec ")
    workspace.folder.mkdir()
    (workspace.folder / "CMakeLists.txt").write_text(PROJECT)
    (workspace.folder / "main.c").write_text(
        '#include "ref_new.h"\nint main(void) { return !luaL_newstate() || ref_new() != 7; }\n'
    )
    options = [f"-Drefgen_DIR={checkout}/runtime/cmake", f"-DREFGEN_EXECUTABLE={workspace.command}"]
    said = workspace.run(oldest_cmake(), "-B", "build", "-G", "Ninja", *options)
    assert "new TRUE, lost FALSE" in said.stdout
    assert "lost needs Nothing (on Debian, libno-dev)" in " ".join(said.stderr.split())
    workspace.run("ninja", "-C", "build", "-j2")
    workspace.run("build/app")
