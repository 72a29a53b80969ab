"""A new add-on is its files and one row of the table."""

import shlex

import pytest
from workspace import Workspace, copy_checkout, edit, oldest_cmake

from generator.base.addons import ADDONS
from harness import REFGEN, run

ROWS = """ADDONS = {
    "low": Addon("is low"),
    "high": Addon(
        "is high", ("low",), Library("Lua 5.4", "lua.h", ("lua5.4", "lua"), "liblua5.4-dev")
    ),
    "lost": Addon("is lost", library=Library("Nothing", "no.h", ("no",), "libno-dev")),
"""
FILES = {
    "ref_low.h": "int ref_low(void);\n",
    "ref_low.c": '#include "ref/addons/low/part.c"\n',
    "ref/addons/low/part.c": '#include "../../port/only.h"\nint ref_low(void) { return LOW; }\n',
    "ref/port/only.h": '#include "../../ref.h"\n#define LOW 7\n',
    "ref_high.h": '#include "ref_low.h"\n#include <lauxlib.h>\nint ref_high(void);\n',
    "ref_high.c": '#include "ref_high.h"\nint ref_high(void) { return ref_low() + 1; }\n',
    "ref_lost.h": "",
    "ref_lost.c": "",
}
PROJECT = """cmake_minimum_required(VERSION 3.21)
project(app C)
find_package(refgen REQUIRED COMPONENTS high OPTIONAL_COMPONENTS lost)
message(STATUS "high ${refgen_high_FOUND}, lost ${refgen_lost_FOUND}")
find_package(refgen COMPONENTS lost)
add_executable(app main.c)
target_link_libraries(app PRIVATE refgen::high)
"""


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = copy_checkout(tmp_path_factory.mktemp("addons") / "checkout")
    edit(folder / "generator/base/addons.py", "ADDONS = {\n", ROWS)
    for name, text in FILES.items():
        (folder / "runtime" / name).parent.mkdir(exist_ok=True)
        (folder / "runtime" / name).write_text(text)
    return folder


def test_an_addon_needs_only_earlier_rows():
    for index, addon in enumerate(ADDONS.values()):
        assert set(addon.needs) <= set(list(ADDONS)[:index])


def test_an_addon_brings_what_it_needs_and_only_then(checkout, tmp_path):
    def written(name, *options):
        folder = tmp_path / name
        run(*REFGEN, "runtime", "-o", folder, *options, cwd=checkout)
        return {str(path.relative_to(folder)) for path in folder.rglob("*.*")}

    core = written("core")
    assert not core & FILES.keys()
    assert written("high", "--with", "high") - core == FILES.keys() - {"ref_lost.h", "ref_lost.c"}


def test_cmake_has_it_as_a_component(checkout, tmp_path):
    workspace = Workspace(tmp_path)
    edit(workspace.command, "exec ", f"PYTHONPATH={shlex.quote(str(checkout))} exec ")
    workspace.folder.mkdir()
    (workspace.folder / "CMakeLists.txt").write_text(PROJECT)
    (workspace.folder / "main.c").write_text(
        '#include "ref_high.h"\nint main(void) { return !luaL_newstate() || ref_high() != 8; }\n'
    )
    options = [f"-Drefgen_DIR={checkout}/runtime/cmake", f"-DREFGEN_EXECUTABLE={workspace.command}"]
    said = workspace.run(oldest_cmake(), "-B", "build", "-G", "Ninja", *options)
    assert "high TRUE, lost FALSE" in said.stdout
    assert "lost needs Nothing (on Debian, libno-dev)" in " ".join(said.stderr.split())
    workspace.run("ninja", "-C", "build", "-j2")
    workspace.run("build/app")
