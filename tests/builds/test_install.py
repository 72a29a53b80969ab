"""From an installation, `refgen init` and the command that it prints give a working project."""

import os
import re
import shlex
import sys
from pathlib import Path

import pytest
from workspace import QUICK_BUILD, fetched, offline, repository

from harness import ROOT, refgen, run


def install(tool, url, home):
    """Run the README's line for a tool. Give the command, and the installed package."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    line = re.search(rf"^{tool} [^#\n]*install git\+\S+", readme, re.M)[0]
    tools = fetched("installers", "install", "pipx", "uv", "--target")
    env = {
        **offline(),
        "PATH": f"{tools / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(tools),
        "PIPX_HOME": str(home / "tools"),
        "PIPX_BIN_DIR": str(home / "bin"),
        "PIPX_MAN_DIR": str(home / "man"),
        "PIPX_DEFAULT_BACKEND": "pip",
        "PIPX_SHARED_LIBS": str(tools / "shared"),  # its own pip, which takes a while to set up
        "UV_TOOL_DIR": str(home / "tools"),
        "UV_TOOL_BIN_DIR": str(home / "bin"),
        "UV_PYTHON": sys.executable,
        "UV_NO_CACHE": "1",
    }
    run(*line.split()[:-1], f"git+{url}", env=env, timeout=300)
    [package] = home.glob("tools/**/lib/python*/site-packages/refgen")
    return home / "bin/refgen", package


def files(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if "__pycache__" not in path.parts}


@pytest.mark.parametrize(("tool", "build"), [("pipx", "ninja"), ("uv", "cmake")])
def test_install_init_and_build(tmp_path, tool, build):
    source, home = tmp_path / "source", tmp_path / "mon café"
    command, installed = install(tool, repository(source), home)

    expected = files(source / "generator")
    for part in ("runtime", "schema", "templates"):
        expected |= {part / path for path in files(source / part)}
    assert files(installed) == expected

    # The command is not on the PATH, and nothing leads back to this checkout.
    env = {**QUICK_BUILD, "PYTHONPATH": ""}
    said = run(command, "init", "demo", "--build", build, cwd=home, env=env).stdout
    built = run("sh", "-c", said.splitlines()[-1], cwd=home, env=env, timeout=300).stdout
    assert {"ninja": "[  PASSED  ]", "cmake": "100% tests passed"}[build] in built
    assert "The copy holds its own hero" in run(home / "demo/build/app").stdout
    assert not files(installed) - expected
    python = installed.parents[3] / "bin/python"
    assert "load" in run(python, "-c", "from refgen import load; print(load)", env=env).stdout


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "main.c").write_text("mine")
    result = refgen("init", ".", cwd=tmp_path, check=False)
    assert result.returncode == 1
    assert result.stderr == (
        "refgen: error: cannot create 'main.c': it exists, and init overwrites nothing\n"
    )
    assert files(tmp_path) == {Path("main.c")}
    assert (tmp_path / "main.c").read_text() == "mine"


def test_init_shares_a_folder_and_quotes_its_name(tmp_path):
    folder = tmp_path / "it's $mine"
    folder.mkdir()
    (folder / "notes.txt").touch()
    command = refgen("init", folder).stdout.splitlines()[-1]
    assert shlex.split(command)[:2] == ["cd", str(folder)]
    assert {Path(".gitignore"), Path("build.ninja"), Path("notes.txt")} <= files(folder)
