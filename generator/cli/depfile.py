"""The dependencies of a run, in the syntax that Make, Ninja, CMake and Meson all read."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..base import resources
from .output import FileError

_SPECIAL = re.compile(r"(\\*)([ #:])")
_UNSPELLABLE = re.compile(r"[\x00-\x1f;|]")


def rule(targets: Sequence[Path], schemas: Sequence[Path]) -> bytes:
    """Say that `targets` depend on `schemas` and on refgen itself.

    The targets have the first line to themselves, which lets a build put a stamp file there.
    """
    inputs = list(dict.fromkeys(map(escape, [*schemas, *_own_files()])))
    # Make would read a name with `=` as an assignment, were it the first of a list.
    inputs.sort(key=lambda name: "=" in name)
    lines = " \\\n  ".join([" ".join(map(escape, targets)) + ":", *inputs])
    # An empty rule for each input keeps Make going after that file is deleted or renamed.
    empty_rules = "".join(f"{name}:\n" for name in inputs if "=" not in name)
    return os.fsencode(f"{lines}\n\n{empty_rules}")


def escape(path: Path) -> str:
    text = path.as_posix()
    if found := _UNSPELLABLE.search(text):
        raise FileError("list", path, f"a depfile has no way to spell {found[0]!r}")
    # Every tool knows a drive's colon, and CMake before 3.31 knows no escape for it.
    drive = path.drive if path.drive.endswith(":") else ""
    # Backslashes are literal, except in front of a special character, where they are doubled.
    return drive + _SPECIAL.sub(r"\1\1\\\2", text.removeprefix(drive)).replace("$", "$$")


def _own_files() -> Iterator[Path]:
    yield resources.STANDARD_SCHEMA
    for root in (resources.PACKAGE, resources.TEMPLATES, resources.RUNTIME):
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
            yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))
