"""Turns planned modules into the text of files."""

import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import PurePosixPath

import jinja2
from jinja2.bccache import Bucket

from ... import __version__
from ...base import resources
from ...capi import text
from ...capi.module import ABI, CModule

_ADDONS = ("json",)


class _TemplateCache(jinja2.FileSystemBytecodeCache):
    """Compiling the templates takes longer than the rest of a small run. Saving may fail."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        # Jinja encodes the path as UTF-8, which fails if the locale could not decode it.
        return super().get_cache_key(name, ascii(filename))

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def environment() -> jinja2.Environment:
    result = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resources.TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    with suppress(OSError, RuntimeError):  # there is no private temporary folder
        result.bytecode_cache = _TemplateCache(pattern=f"refgen-{__version__}-%s.cache")
    result.filters.update(comment=text.comment, string=text.string, fill=text.fill)
    result.globals.update(abi=ABI, layouts=_Layouts())
    return result


class _Layouts(dict[str, object]):
    """The macros of each field kind, loaded when a schema first uses it."""

    def __missing__(self, kind: str) -> object:
        self[kind] = environment().get_template(f"fields/{kind}.j2").module
        return self[kind]


def module_files(module: CModule, tests: bool = False) -> dict[str, str]:
    """The text of each file, by its path in the output folder."""
    name = module.model.name
    files = {
        f"{name}.{end}": environment().get_template(f"module.{end}.j2").render(module=module)
        for end in ("h", "c")
    }
    if tests:
        from ..tests import render_tests

        files.update(render_tests(module, environment()))
    return files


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
