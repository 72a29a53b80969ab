"""The files of `refgen runtime`."""

import posixpath
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..backends.c import module_files
from ..base import resources
from ..base.addons import ADDONS
from ..capi.module import CModule
from .authorship import RUNTIME_NOTICE

_SUFFIXES = (".h", ".hpp", ".c", ".py")
_INCLUDE = re.compile(r'#[ \t]*include "(.+?)"')


def runtime_files(standard: CModule, addons: Sequence[str] = ()) -> dict[str, str]:
    """The runtime as it lies in `runtime/`, with the standard values and the chosen add-ons."""
    files = without_addons(module_files(standard) | _sources(), ADDONS.keys() - addons)
    files["ref.h"] += _digest_of_parts(files)
    return files


def without_addons(files: Mapping[str, str], addons: Iterable[str]) -> dict[str, str]:
    """Leave out the add-ons' own files, and those that nothing else includes."""
    starts = tuple(start for name in addons for start in (f"ref_{name}.", f"ref/addons/{name}/"))
    own = {name for name in files if name.startswith(starts)}
    doubtful = {name for name in _reached(own, files) if "/" in name}
    kept = _reached(files.keys() - own - doubtful, files) - own
    return {name: text for name, text in files.items() if name in kept}


def _sources() -> dict[str, str]:
    root = resources.RUNTIME
    return {
        path.relative_to(root).as_posix(): _with_notice(path)
        for path in sorted([*root.glob("ref*"), *root.glob("ref/**/*")])
        if path.suffix in _SUFFIXES
    }


def _with_notice(source: Path) -> str:
    comment = "# {}\n" if source.suffix == ".py" else "/* {} */\n"
    return comment.format(RUNTIME_NOTICE) + source.read_text(encoding="utf-8")


def _reached(roots: Iterable[str], files: Mapping[str, str]) -> set[str]:
    """These files and all that they include, on any platform."""
    found = set(roots)
    pending = list(found)
    while pending:
        name = pending.pop()
        for included in _INCLUDE.findall(files[name]):
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(name), included))
            if beside in files and beside not in found:
                found.add(beside)
                pending.append(beside)
    return found


def _digest_of_parts(files: Mapping[str, str]) -> str:
    """A last line for ref.h that changes whenever a file under ref/, or ref.hpp, does.

    A build names only the top-level C files as outputs. Without this it would take them for
    unchanged after an upgrade of refgen, and link stale objects until it was run again.
    """
    parts = "".join(
        text for name, text in sorted(files.items()) if "/" in name or name.endswith(".hpp")
    )
    return f"\n/* Checksum of ref/, so that builds notice it: {zlib.crc32(parts.encode()):08x} */\n"
