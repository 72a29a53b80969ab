"""`refgen init`: a small project that builds, runs and passes its clone tests."""

import os
import shlex
import shutil
import sysconfig
from pathlib import Path

from ..base import resources
from . import output

_BUILD_COMMANDS = {"ninja": "ninja", "cmake": "cmake --workflow --preset default"}

# Packaging tools leave hidden files out, so this one is stored under a visible name.
_RENAMED = {"gitignore": ".gitignore"}


def create(folder: Path, build: str) -> str:
    """Write the project, overwriting nothing, and say what to do next."""
    files = {
        folder / _RENAMED.get(source.name, source.name): source.read_bytes()
        for part in ("common", build)
        for source in sorted((resources.TEMPLATES / "init" / part).iterdir())
    }
    for path in files:
        if os.path.lexists(path):
            raise output.FileError("create", path, "it exists, and init overwrites nothing")
    output.write_all(files)
    return (
        f"Created {', '.join(path.name for path in files)}.\n"
        "To build the program and run it and its clone tests, which need cmocka:\n\n"
        f"    cd {shlex.quote(str(folder))} && {_path_setting()}{_BUILD_COMMANDS[build]}"
    )


def _path_setting() -> str:
    """The project calls `refgen` by name, which an inactive virtual environment does not offer."""
    if shutil.which("refgen"):
        return ""
    return f'PATH={shlex.quote(sysconfig.get_path("scripts"))}:"$PATH" '
