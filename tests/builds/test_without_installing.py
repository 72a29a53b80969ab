"""A team's build on machines that lack refgen: CMake fetches it, or its output is committed."""

import os
import re
import shlex
import shutil
import sys

import pytest
from workspace import (
    QUICK_BUILD,
    Workspace,
    append,
    commit,
    edit,
    offline,
    oldest_cmake,
    repository,
    wheels,
)

from harness import ROOT, run

# As in a container, it has no lists until it is given a place for them.
APT_GET = """#!/bin/sh
case "$*" in
*Lists=*update) touch {folder}/updated ;;
*Lists=*"download python3-pip-whl") test -e {folder}/updated && cp {folder}/pip.deb . ;;
*) exit 100 ;;
esac
"""


def bare_python(folder):
    """A Python with no packages, and as on Debian no ensurepip."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "bare.pth").write_text("import sys; sys.modules['ensurepip'] = None\n")
    return folder / "bin/python"


def mock_apt(folder):
    """Put an apt-get that offers only pip into a folder for the PATH."""
    package = folder / "package"
    (package / "DEBIAN").mkdir(parents=True)
    (package / "DEBIAN/control").write_text("Package: pip\nVersion: 1\nArchitecture: all\n")
    (package / "usr/share/python-wheels").mkdir(parents=True)
    shutil.copy(max(wheels().glob("pip-*.whl")), package / "usr/share/python-wheels")
    run("dpkg-deb", "--build", "--nocheck", "-Znone", package, folder / "pip.deb")
    (folder / "apt-get").write_text(APT_GET.format(folder=shlex.quote(str(folder))))
    (folder / "apt-get").chmod(0o755)
    return folder


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="it is about Debian's Python")
def test_cmake_fetches_refgen_and_sets_it_up(tmp_path):
    source = tmp_path / "refgen"
    folder = shutil.copytree(ROOT / "tests/builds/fetching", tmp_path / "mon café")
    edit(folder / "CMakeLists.txt", "file:///path/to/refgen", repository(source))
    path = f"{mock_apt(tmp_path / 'apt')}{os.pathsep}{os.environ['PATH']}"
    env = {**QUICK_BUILD, **offline(), "PYTHONPATH": "", "PATH": path}
    python = f"-DPython3_EXECUTABLE={bare_python(tmp_path / 'python')}"

    def call(*command):
        return run(*command, cwd=folder, env=env, timeout=300).stdout

    configure = [oldest_cmake(), "-B", "build", "-G", "Ninja", "-Werror=dev", python]
    assert "Setting up refgen" in call(*configure)
    call("ninja", "-C", "build", "-j2")
    assert call("build/app") == '{"text":"fetched"}\n'
    assert "no work to do" in call("ninja", "-C", "build")

    # A newer refgen reaches the generated code, with no second installation.
    append(source / "runtime/ref.c", "/* Newer. */\n")
    commit(source)
    assert "Setting up refgen" not in call(*configure)
    call("ninja", "-C", "build", "refgen_runtime_generate")
    [generated] = folder.glob("build/**/refgen_runtime/ref.c")
    assert "/* Newer. */" in generated.read_text()


def configure_around_the_checkout(workspace, *options):
    workspace.folder.mkdir()
    (workspace.folder / "CMakeLists.txt").write_text(
        f'cmake_minimum_required(VERSION 3.21)\nproject(app C)\nadd_subdirectory("{ROOT}" refgen)\n'
    )
    return workspace.run(
        "cmake", "-B", "build", "-G", "Ninja", "-Werror=dev", *options, check=False
    )


def test_a_chosen_refgen_needs_no_setting_up_and_unused_addons_are_not_built(tmp_path):
    workspace = Workspace(tmp_path)
    result = configure_around_the_checkout(workspace, f"-DREFGEN_EXECUTABLE={workspace.command}")
    assert result.returncode == 0, result.stderr
    assert not (workspace.folder / "build/refgen/venv").exists()
    commands = workspace.run("ninja", "-C", "build", "-t", "commands", "all").stdout
    assert "ref.c.o" in commands
    assert "ref_json.c.o" not in commands


def test_a_set_up_that_fails_says_what_to_do(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.command.with_name("apt-get").symlink_to(shutil.which("false"))
    python = f"-DPython3_EXECUTABLE={bare_python(tmp_path / 'python')}"
    result = configure_around_the_checkout(workspace, python)
    assert result.returncode == 1
    assert "install the package python3-venv" in result.stderr
    assert "set REFGEN_EXECUTABLE" in " ".join(result.stderr.split())
    assert "Traceback" not in result.stderr


def test_committed_code_builds_with_only_a_compiler_and_ci_notices_when_it_is_stale(tmp_path):
    page = (ROOT / "docs/build-systems.md").read_text().split("## Committing the generated code")[1]
    generate, build, check = "".join(re.findall(r"```sh\n(.*?)```", page, re.S)).splitlines()
    workspace = Workspace(tmp_path)
    workspace.folder.mkdir()
    (workspace.folder / "scene.yaml").write_text("types: {Name: string}\n")
    (workspace.folder / "main.c").write_text(
        '#include "scene.h"\nint main(void) { puts(name_get_value(name_create("built"))); }\n'
    )
    workspace.run("sh", "-c", f"git init && {generate}")
    commit(workspace.folder)

    clone, tools = tmp_path / "clone", tmp_path / "compiler"
    run("git", "clone", "--config", "core.autocrlf=true", workspace.folder, clone)
    tools.mkdir()
    for tool in ("sh", "cc", "as", "ld"):
        (tools / tool).symlink_to(shutil.which(tool))
    assert (
        run("sh", "-c", f"{build} && ./a.out", cwd=clone, env={"PATH": str(tools)}).stdout
        == "built\n"
    )

    in_clone = ["sh", "-c", f"cd ../clone && {check}"]
    assert workspace.run(*in_clone).stderr == ""
    edit(clone / "scene.yaml", "string", "int")
    result = workspace.run(*in_clone, check=False)
    assert result.returncode == 1
    assert re.findall(r"^(\S+): error", result.stderr, re.M) == ["gen/scene.h", "gen/scene.c"]
