"""A user's project, in a folder with an awkward name, and a `refgen` that logs its calls."""

import os
import shlex
import shutil
import sys
import tomllib
import zlib
from pathlib import Path

from harness import REFGEN, ROOT, once, run

# Nothing here is about speed, and the runtime is compiled once for each project.
QUICK_BUILD = {"CFLAGS": "-O0"}


def fetched(name, *pip_arguments):
    """A folder that pip fills on the first run, and that lasts as long as the tests' environment.

    The last argument is the option that names the folder. Its tools stay off the PATH.
    """

    def fetch(target):
        partial = target.with_name(f"{name}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        run(sys.executable, "-m", "pip", *pip_arguments, partial, timeout=600)
        partial.rename(target)

    return once(Path(sys.prefix, "fetched", name), fetch)


def oldest_cmake():
    folder = fetched("cmake-3.21.0", "install", "cmake==3.21.0", "--only-binary=:all:", "--target")
    return folder / "cmake/data/bin/cmake"


def copy_checkout(folder, *names):
    """Copy the generator and `names`, so that a test can edit or install them."""
    folder.mkdir()
    for name in ["generator", "runtime", "schema", "templates", *names]:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name)
        else:
            shutil.copy(ROOT / name, folder / name)
    return folder


def repository(folder):
    """Make a git repository of all that an installation needs, and give its URL."""
    copy_checkout(folder, "pyproject.toml", "README.md", "LICENSE", ".gitignore", "CMakeLists.txt")
    run("git", "init", "--initial-branch=main", cwd=folder)
    commit(folder)
    return folder.as_uri()


def commit(folder):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "All"]):
        run(*git, *step, cwd=folder)


def wheels():
    """A folder with pip, and all that installing refgen downloads."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = ["pip", *settings["build-system"]["requires"], *settings["project"]["dependencies"]]
    return fetched(f"wheels-{zlib.crc32(str(needs).encode()):08x}", "wheel", *needs, "--wheel-dir")


def offline():
    """The variables with which pip and uv install from those wheels alone."""
    links = wheels().as_uri()
    return {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": links, "UV_OFFLINE": "1", "UV_FIND_LINKS": links}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


class Workspace:
    def __init__(self, parent):
        self.folder = parent / "mon café"
        self._log = parent / "calls"
        self._log.touch()
        command = parent / "bin" / "refgen"
        command.parent.mkdir()
        log = shlex.quote(str(self._log))
        command.write_text(f'#!/bin/sh\necho "$@" >>{log}\nexec {shlex.join(REFGEN)} "$@"\n')
        command.chmod(0o755)
        self.command = command
        self._env = {**QUICK_BUILD, "PATH": f"{command.parent}:{os.environ['PATH']}"}

    def run(self, *command, check=True):
        return run(*command, cwd=self.folder, env=self._env, timeout=300, check=check)

    def build(self, *command):
        """Give the calls of refgen that a build makes, and the objects and programs it writes."""
        self._log.write_text("")
        before = self._binaries()
        self.run(*command)
        rebuilt = {path.name for path, time in self._binaries().items() if before.get(path) != time}
        return self._log.read_text().splitlines(), rebuilt

    def _binaries(self):
        files = (path for path in self.folder.rglob("*") if path.is_file())
        binaries = (path for path in files if path.suffix == ".o" or os.access(path, os.X_OK))
        return {path: path.stat().st_mtime_ns for path in binaries}
