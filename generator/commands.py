"""What each command does.

refgen runs on every build, so each command imports only the stages that it uses.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from . import output, resources

if TYPE_CHECKING:
    from .c.module import CModule
    from .diagnostics import Diagnostics
    from .model import Module


class SchemaError(Exception):
    """The schemas have mistakes."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self.diagnostics = diagnostics


def generate(
    schemas: Sequence[Path],
    include_dirs: Sequence[Path],
    folder: Path,
    depfile_path: Path | None,
    tests: bool,
) -> None:
    modules, planned = _load(schemas, include_dirs)

    from . import render

    files: dict[str, str] = {}
    for cmodule in planned:
        files |= render.module_files(cmodule, tests)
    inputs = [imported.path for module in modules for imported in module.closure]
    _write(folder, files, depfile_path, targets=files, inputs=inputs)


def runtime(folder: Path, depfile_path: Path | None, addons: Sequence[str]) -> None:
    from . import loader, render
    from .diagnostics import Diagnostics

    diagnostics = Diagnostics()
    [planned] = _plan([loader.load_standard(diagnostics)], diagnostics)
    addons = sorted(set(addons))
    files = render.runtime_files(planned, addons)
    files["ref.h"] += _digest_of_parts(files)
    modules = ["ref", "ref_values", *(f"ref_{addon}" for addon in addons)]
    targets = [f"{module}.{end}" for module in modules for end in "hc"]
    _write(folder, files, depfile_path, targets)


def check(schemas: Sequence[Path], include_dirs: Sequence[Path]) -> None:
    _load(schemas, include_dirs)


def init(folder: Path, build: str) -> None:
    from . import scaffold

    print(scaffold.create(folder, build))


def json_schema() -> None:
    import json

    from .json_schema import document

    print(json.dumps(document(), indent=2))


def cmake_dir() -> None:
    print((resources.RUNTIME / "cmake").as_posix())


def _load(
    schemas: Sequence[Path], include_dirs: Sequence[Path]
) -> tuple[list[Module], list[CModule]]:
    from . import loader
    from .diagnostics import Diagnostics

    diagnostics = Diagnostics()
    modules = loader.load(schemas, include_dirs, diagnostics)
    return modules, _plan(modules, diagnostics)


def _plan(modules: list[Module], diagnostics: Diagnostics) -> list[CModule]:
    from .c.module import plan

    planned = [] if diagnostics.failed else plan(modules, diagnostics)
    if diagnostics.failed:
        raise SchemaError(diagnostics)
    return planned


def _digest_of_parts(files: Mapping[str, str]) -> str:
    """A last line for ref.h that changes whenever a file under ref/ does.

    A build names only the top-level files as outputs. Without this it would take them for
    unchanged after an upgrade of refgen, and link stale objects until it was run again.
    """
    import zlib

    parts = "".join(text for name, text in sorted(files.items()) if "/" in name)
    return f"\n/* Checksum of ref/, so that builds notice it: {zlib.crc32(parts.encode()):08x} */\n"


def _write(
    folder: Path,
    files: Mapping[str, str],
    depfile_path: Path | None,
    targets: Iterable[str],
    inputs: Sequence[Path] = (),
) -> None:
    contents = {folder / name: text.encode() for name, text in files.items()}
    if depfile_path:
        from . import depfile

        if os.path.realpath(depfile_path) in map(os.path.realpath, [*contents, *inputs]):
            raise output.FileError("write", depfile_path, "it is also a schema or an output")
        contents[depfile_path] = depfile.rule([folder / name for name in targets], inputs)
    output.write_all(contents)
