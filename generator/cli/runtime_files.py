"""The files of `refgen runtime`."""

import zlib
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from ..backends.c import module_files
from ..base import resources
from ..capi.module import CModule

_ADDONS = ("json",)


def _addon_of(path: PurePosixPath) -> str | None:
    return next((a for a in _ADDONS if path.stem == f"ref_{a}" or a in path.parts), None)


def runtime_files(standard: CModule, addons: Sequence[str] = ()) -> dict[str, str]:
    """The runtime as it lies in `runtime/`, with the standard values and the chosen add-ons."""
    files = module_files(standard)
    for source in sorted([*resources.RUNTIME.glob("ref*"), *resources.RUNTIME.glob("ref/**/*")]):
        path = PurePosixPath(*source.relative_to(resources.RUNTIME).parts)
        if path.suffix in (".h", ".c", ".py") and _addon_of(path) in (None, *addons):
            files[str(path)] = source.read_text(encoding="utf-8")
    files["ref.h"] += _digest_of_parts(files)
    return files


def _digest_of_parts(files: Mapping[str, str]) -> str:
    """A last line for ref.h that changes whenever a file under ref/ does.

    A build names only the top-level files as outputs. Without this it would take them for
    unchanged after an upgrade of refgen, and link stale objects until it was run again.
    """
    parts = "".join(text for name, text in sorted(files.items()) if "/" in name)
    return f"\n/* Checksum of ref/, so that builds notice it: {zlib.crc32(parts.encode()):08x} */\n"
