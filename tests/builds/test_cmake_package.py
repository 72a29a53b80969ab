"""The CMake package, beyond what `refgen init` uses of it."""

import json
import re
import shutil
from pathlib import Path

import pytest
from workspace import Workspace, append, edit, oldest_cmake

from generator import __version__
from harness import ROOT, refgen

FIND = f"-Drefgen_DIR={ROOT / 'runtime/cmake'}"


def configure(workspace, *options, check=True):
    command = ["cmake", "-B", "build", "-Werror=dev", FIND]
    return workspace.run(
        *command, f"-DREFGEN_EXECUTABLE={workspace.command}", *options, check=check
    )


def test_cmake_dir_prints_the_package():
    assert refgen("cmake-dir").stdout == f"{ROOT / 'runtime/cmake'}\n"


@pytest.mark.parametrize(("generator", "shared"), [("Ninja", "ON"), ("Unix Makefiles", "OFF")])
def test_libraries_in_two_folders_share_one_runtime(tmp_path, generator, shared):
    workspace = Workspace(tmp_path)
    shutil.copytree(ROOT / "tests/builds/two_libraries", workspace.folder)
    configure(workspace, "-G", generator, f"-DBUILD_SHARED_LIBS={shared}")
    build = ["cmake", "--build", "build", "-j4"]
    workspace.build(*build)
    assert re.sub(r"\s", "", workspace.run("build/app").stdout) == '{"image":{"file":"hero.png"}}'
    assert "100% tests passed" in workspace.run("ctest", "--test-dir", "build").stdout

    libraries = (workspace.folder / "build").rglob("lib*.so" if shared == "ON" else "lib*.a")
    holders = [
        path.stem for path in libraries if " T ref_shutdown\n" in workspace.run("nm", path).stdout
    ]
    assert holders == ["librefgen_runtime"]

    assert workspace.build(*build) == ([], set())
    append(workspace.folder / "assets/game-assets.yaml", "# A comment.\n")
    calls, rebuilt = workspace.build(*build)
    assert (len(calls), rebuilt) == (2, set())


def test_a_library_goes_into_a_plugin_and_is_installed_for_another_project(tmp_path):
    workspace = Workspace(tmp_path)
    shutil.copytree(ROOT / "tests/builds/installed", workspace.folder)
    prefix = tmp_path / "prefix"
    configure(workspace, "-GNinja", f"-DCMAKE_INSTALL_PREFIX={prefix}")
    workspace.run("ninja", "-C", "build", "-j2", "install")
    assert not list(prefix.rglob("*refgen*"))

    shutil.rmtree(workspace.folder / "build")
    configure(workspace, "-GNinja", "-S", "user", f"-DCMAKE_PREFIX_PATH={prefix}")
    workspace.run("ninja", "-C", "build", "-j2", "app")
    assert workspace.run("build/app").stdout == "Beowulf\n"
    workspace.run("cmake", "--install", "build", "--prefix", prefix, "--component", "refgen")
    assert list(prefix.rglob("librefgen_runtime.a"))


@pytest.mark.parametrize("oldest", [True, False])
def test_an_import_with_a_colon_in_its_path_is_followed(tmp_path, oldest):
    cmake = oldest_cmake() if oldest else "cmake"
    workspace = Workspace(tmp_path)
    imported = workspace.folder / "C:/base.yaml"
    imported.parent.mkdir(parents=True)
    imported.write_text("types: {Base: int}\n")
    (workspace.folder / "top.yaml").write_text("imports: [base.yaml]\n")
    (workspace.folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(app C)\nfind_package(refgen REQUIRED)\n"
        "refgen_add_library(top SCHEMAS top.yaml IMPORT_DIRS ./C:)\n"
    )
    workspace.run(cmake, "-B", "build", "-GNinja", FIND, f"-DREFGEN_EXECUTABLE={workspace.command}")
    build = ["ninja", "-C", "build", "top_generate"]
    assert workspace.build(*build)[0]
    assert not workspace.build(*build)[0]
    append(imported, "# A comment.\n")
    assert workspace.build(*build)[0]


def test_with_microsofts_abi_one_dll_holds_and_exports_everything(tmp_path):
    workspace = Workspace(tmp_path)
    shutil.copytree(ROOT / "tests/builds/installed", workspace.folder)
    lists = workspace.folder / "CMakeLists.txt"
    edit(lists, "find_package", "set(CMAKE_C_SIMULATE_ID MSVC)\nfind_package")
    configure(workspace, "-GNinja", "-DBUILD_SHARED_LIBS=ON", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    units = json.loads((workspace.folder / "build/compile_commands.json").read_text())
    sides = {
        Path(unit["file"]).stem: re.search(r"dll(..)port", unit["command"])[1] for unit in units
    }
    inside = ["shelf", "ref", "ref_values", "ref_reflect"]
    assert sides == {"plugin": "im", **dict.fromkeys(inside, "ex")}
    append(lists, "refgen_add_library(second SCHEMAS second.yaml)\n")
    assert "must be in one DLL" in " ".join(configure(workspace, check=False).stderr.split())


def test_a_system_without_threads_can_build_the_runtime(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.folder.mkdir()
    (workspace.folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(app C)\nfind_package(refgen REQUIRED)\n"
    )
    options = ["-DCMAKE_DISABLE_FIND_PACKAGE_Threads=ON", "-DCMAKE_C_FLAGS=-DREF_NO_THREADS"]
    configure(workspace, "-G", "Ninja", *options)
    workspace.run("ninja", "-C", "build")
    symbols = workspace.run("nm", "build/librefgen_runtime.a").stdout
    assert " T ref_shutdown\n" in symbols
    assert "pthread" not in symbols


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("find_package(refgen 99 REQUIRED)", f"version: {__version__}"),
        ("find_package(refgen REQUIRED COMPONENTS xml)", "no component xml"),
        (f"find_package(refgen {__version__} EXACT)\nrefgen_add_library(a a.yaml)", "usage:"),
    ],
)
def test_a_wrong_use_is_explained(tmp_path, lines, complaint):
    workspace = Workspace(tmp_path)
    workspace.folder.mkdir()
    (workspace.folder / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.21)\nproject(app C)\n{lines}\n"
    )
    result = configure(workspace, "-G", "Ninja", check=False)
    assert result.returncode == 1
    assert complaint in " ".join(result.stderr.split())
