"""From an installation, `refgen init` and the command that it prints give a working project."""

import shlex
import sys
import sysconfig
from pathlib import Path

import pytest
from workspace import QUICK_BUILD, copy_checkout

from harness import refgen, run

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir"]
# The dependencies and setuptools come from the tests' own environment, so no network is needed.
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def from_a_wheel(source):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", source / "dist", source)
    [wheel] = (source / "dist").glob("refgen-*-py3-none-any.whl")
    return wheel


def from_git(source):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "All"]):
        run(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


def install(requirement, venv):
    """Give the folder of the installed package."""
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    [packages] = venv.glob("lib/python*/site-packages")
    (packages / "tests.pth").write_text(sysconfig.get_path("purelib"))
    run(venv / "bin/python", *PIP[1:], "install", "--ignore-installed", *OFFLINE, requirement)
    return packages / "refgen"


def files(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if "__pycache__" not in path.parts}


@pytest.mark.parametrize(("package", "build"), [(from_a_wheel, "cmake"), (from_git, "ninja")])
def test_install_init_and_build(tmp_path, package, build):
    source = copy_checkout(
        tmp_path / "source", "pyproject.toml", "README.md", "LICENSE", ".gitignore"
    )
    home = tmp_path / "mon café"
    installed = install(package(source), home / "venv")

    expected = files(source / "generator")
    for part in ("runtime", "schema", "templates"):
        expected |= {part / path for path in files(source / part)}
    assert files(installed) == expected

    # The environment is not activated, and nothing leads back to this checkout.
    env = {**QUICK_BUILD, "PYTHONPATH": ""}
    said = run(home / "venv/bin/refgen", "init", "demo", "--build", build, cwd=home, env=env).stdout
    built = run("sh", "-c", said.splitlines()[-1], cwd=home, env=env, timeout=300).stdout
    assert {"ninja": "[  PASSED  ]", "cmake": "100% tests passed"}[build] in built
    assert "its clone holds twin" in run(home / "demo/build/app").stdout
    assert not files(installed) - expected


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
