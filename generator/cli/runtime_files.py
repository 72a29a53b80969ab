"""The runtime's files, as users are handed them."""

import re
import zlib
from collections.abc import Collection, Iterable, Mapping

from .. import __version__
from ..backends.c import module_files
from ..backends.c.module import Unit
from ..base import resources
from ..base.addons import ADDONS
from ..base.parts import PARTS, with_needs
from ..capi.module import CModule
from .authorship import RUNTIME_NOTICE, TESTING_NOTICE
from .joining import Joiner

_LICENCE = f"refgen {__version__}. Copyright (c) the refgen contributors. MIT licence."

_SUFFIXES = (".h", ".hpp", ".c", ".py")

# The headers under ref/ that stay files of their own, each after those that it includes. The first
# keeps what is private out of ref.h, which users read.
_HEADERS = (
    "ref/core/object.h",
    "ref.h",
    "ref/generated.h",
    "ref/containers.h",
    "ref/graph.h",
    "ref/events.h",
    "ref/inspect/inspect.h",
    "ref_values.h",
)

# Lines that need a part, in a file that does not belong to it. They hold no other directive but
# #include and #define.
_OPTIONAL = re.compile(r"^#ifndef REF__WITHOUT_(\w+)\n(.*?)^#endif\n", re.M | re.S)

# Clang warns of an inline function that is not called, once its header is part of a source file.
_ALLOWING_UNUSED = """#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"

{}
#pragma GCC diagnostic pop
"""

_OWNER = re.compile(r"ref_(\w+)\.|ref/(?:addons/)?(\w+)(?:\.h|/)")


def parts_for(modules: Iterable[CModule]) -> set[str]:
    """The parts that the generated code of these modules calls."""
    needed = (
        "values" if module.model.standard else Unit(module).runtime_part for module in modules
    )
    return set(filter(None, needed))


def runtime_files(standard: CModule, wanted: Iterable[str]) -> dict[str, str]:
    """The core with these parts and add-ons, and all that they need."""
    missing = (PARTS.keys() | ADDONS.keys()) - with_needs(wanted)
    sources = {
        name: _without_blocks_for(missing, text)
        for name, text in (module_files(standard) | _sources()).items()
    }
    sources["ref.h"] = _naming_missing_parts(sources["ref.h"], missing)
    left_out = {name for name in sources if _owner(name) in missing}
    top_level = sorted((name for name in sources if "/" not in name), key=_is_source)
    candidates = [*_HEADERS, *top_level]
    handed = [name for name in candidates if name in sources and name not in left_out]
    joiner = Joiner(sources, handed, left_out)
    joined = {name: joiner.text(name) for name in handed}
    joined["ref/gdb.py"] = sources["ref/gdb.py"]
    files = {name: _with_notice(name, text) for name, text in joined.items()}
    files["ref.h"] += _digest_of_parts(files)
    return files


def testing_support() -> str:
    """The layer that `generate --tests` writes beside the tests, as one file for any runtime."""
    paths = (resources.RUNTIME / "ref/testing").glob("*.[ch]")
    sources = {path.name: path.read_text(encoding="utf-8") for path in paths}
    joined = Joiner(sources, ["testing.h"], []).text("testing.h")
    return f"/* {TESTING_NOTICE} */\n/* {_LICENCE} */\n{joined}"


def _is_source(name: str) -> bool:
    return name.endswith(".c")


def _sources() -> dict[str, str]:
    root = resources.RUNTIME
    return {
        path.relative_to(root).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted([*root.glob("ref*"), *root.glob("ref/**/*")])
        if path.suffix in _SUFFIXES
    }


def _owner(name: str) -> str | None:
    """The folder or the add-on that a file belongs to, unless every runtime has the file."""
    match = _OWNER.match(name)
    if not match or name.endswith("/public.h"):
        return None
    return match[1] or match[2]


def _without_blocks_for(missing: Collection[str], text: str) -> str:
    return _OPTIONAL.sub(lambda block: "" if block[1].lower() in missing else block[2], text)


def _naming_missing_parts(header: str, missing: Collection[str]) -> str:
    lines = [f"#define REF__WITHOUT_{name.upper()}\n" for name in PARTS if name in missing]
    if not lines:
        return header
    guard = "#define REF__H\n"
    remark = "\n/* The parts that were left out. `refgen runtime --with NAME` brings one. */\n"
    return header.replace(guard, guard + remark + "".join(lines))


def _with_notice(name: str, text: str) -> str:
    lines = [_LICENCE] if name.startswith("ref_values.") else [RUNTIME_NOTICE, _LICENCE]
    if _is_source(name):
        text = _ALLOWING_UNUSED.format(text)
    comment = "# {}\n" if name.endswith(".py") else "/* {} */\n"
    return "".join(map(comment.format, lines)) + text


def _digest_of_parts(files: Mapping[str, str]) -> str:
    """A last line for ref.h that changes whenever a file under ref/, or ref.hpp, does.

    A build names only the top-level C files as outputs. Without this it would take them for
    unchanged after an upgrade of refgen, and link stale objects until it was run again.
    """
    parts = "".join(
        text for name, text in sorted(files.items()) if "/" in name or name.endswith(".hpp")
    )
    return f"\n/* Checksum of ref/, so that builds notice it: {zlib.crc32(parts.encode()):08x} */\n"
