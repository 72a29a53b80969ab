"""What each command does.

refgen runs on every build, so each command imports only the stages that it uses.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..base import paths, resources
from ..base.addons import ADDONS
from ..base.parts import PARTS, with_needs
from . import authorship, output

if TYPE_CHECKING:
    from ..base.diagnostics import Diagnostics
    from ..capi.module import CModule
    from ..model import Module


class SchemaError(Exception):
    """The schemas have mistakes."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self.diagnostics = diagnostics


class StaleError(Exception):
    """`--check` found files that a run would change, or whose schemas are gone."""

    def __init__(self, files: Mapping[Path, str], leftovers: Mapping[Path, str]) -> None:
        lines = [f"{paths.as_text(path)}: error: the file is {how}" for path, how in files.items()]
        lines += ["  hint: run the same command without --check"] if files else []
        for path, schema in leftovers.items():
            lines.append(f"{paths.as_text(path)}: error: the file is left over from {schema}")
        if leftovers:
            lines.append("  hint: delete it, or name the folder that has its schema with -I")
        super().__init__("\n".join(lines))


def generate(
    schemas: Sequence[Path],
    include_dirs: Sequence[Path],
    folder: Path,
    depfile_path: Path | None,
    tests: bool,
    only_check: bool,
) -> None:
    modules, planned = _load(schemas, include_dirs)

    from ..backends.c import module_files

    written = [module_files(cmodule) for cmodule in planned]
    shared: dict[str, str] = {}  # other runs write it too, so it is no target of the depfile
    if tests:
        from ..backends.tests import SUPPORT, test_files
        from .runtime_files import testing_support

        shared[SUPPORT] = testing_support()
        programs = test_files(planned, shared[SUPPORT])
        for own, (name, text) in zip(written, programs.items(), strict=True):
            own[name] = text
    targets = _placed(folder, {name: text for own in written for name, text in own.items()})
    files = targets | _placed(folder, shared)
    inputs = _with_imports(modules)
    if only_check:
        homes = {*(path.parent for path in inputs), *include_dirs, resources.STANDARD_SCHEMA.parent}
        _compare(files, authorship.leftovers(folder, files, homes))
    else:
        _write(files, _depfile(depfile_path, files, list(targets), inputs))


def runtime(
    folder: Path,
    depfile_path: Path | None,
    schemas: Sequence[Path],
    include_dirs: Sequence[Path],
    extras: Sequence[str],
    only_check: bool,
) -> None:
    _, [standard] = _load([resources.STANDARD_SCHEMA], [])
    from .runtime_files import parts_for, runtime_files

    inputs: list[Path] = []
    if schemas:
        modules, _ = _load(schemas, include_dirs)
        inputs = _with_imports(modules)
        asked = wanted = with_needs([*extras, *parts_for(_load(inputs, include_dirs)[1])])
    else:
        asked = with_needs([*extras, *PARTS])
        # Another rule of the build may have asked for these, and they must fit the new runtime.
        wanted = asked | {name for name in ADDONS if authorship.wrote(folder / f"ref_{name}.c")}
    files = _placed(folder, runtime_files(standard, wanted))
    stems = ["ref", *(f"ref_{name}" for name in ["values", *ADDONS] if name in asked)]
    targets = [folder / f"{stem}.{end}" for stem in stems for end in "hc"]
    unwanted = authorship.other_runtime_files(folder, files)
    if only_check:
        _compare(files, {}, unwanted)
    else:
        _write(files, _depfile(depfile_path, files, targets, inputs))
        output.remove_all(unwanted, folder)


def check(
    schemas: Sequence[Path], include_dirs: Sequence[Path], old: Path | None, only: str | None
) -> None:
    from ..base.diagnostics import Diagnostics

    diagnostics = Diagnostics()
    modules, planned = _load(schemas, include_dirs, diagnostics)
    if old is None:
        return

    from .. import compat
    from . import against

    before = _plan(against.load(old, modules, include_dirs, diagnostics), diagnostics)
    compat.compare(before, planned, only, diagnostics)
    if diagnostics.failed:
        raise SchemaError(diagnostics)


def diagram(schemas: Sequence[Path], include_dirs: Sequence[Path], language: str) -> None:
    modules, _ = _load(schemas, include_dirs)

    from ..backends.diagram import draw

    print(draw(modules, language), end="")


def init(folder: Path, build: str) -> None:
    from . import scaffold

    print(scaffold.create(folder, build))


def json_schema() -> None:
    import json

    from ..syntax.json_schema import document

    print(json.dumps(document(), indent=2))


def cmake_dir(addons: bool) -> None:
    print(_addons_for_cmake() if addons else (resources.RUNTIME / "cmake").as_posix())


def models(schemas: Sequence[Path], include_dirs: Sequence[Path]) -> list[Module]:
    """The checked schemas, for the Python binding."""
    return _load(schemas, include_dirs)[0]


def _addons_for_cmake() -> str:
    """The table of add-ons, as the variables that refgenAddons.cmake describes."""
    variables: dict[str, Iterable[str]] = {"addons": ADDONS}
    for name, addon in ADDONS.items():
        library = addon.library
        variables[f"{name}_library"] = (
            [library.title, library.debian, library.header] if library else []
        )
        variables[f"{name}_names"] = library.names if library else []
        variables[f"{name}_version"] = [library.version] if library else []
        variables[f"{name}_needs"] = [other for other in addon.needs if other in ADDONS]
    return "\n".join(f'set({name} "{";".join(items)}")' for name, items in variables.items())


def _load(
    schemas: Sequence[Path], include_dirs: Sequence[Path], diagnostics: Diagnostics | None = None
) -> tuple[list[Module], list[CModule]]:
    _require_libyaml()

    from ..base.diagnostics import Diagnostics
    from ..check import loader

    diagnostics = diagnostics or Diagnostics()
    modules = loader.load(schemas, include_dirs, diagnostics)
    return modules, _plan(modules, diagnostics)


def _require_libyaml() -> None:
    """PyYAML's own parser reads some files differently, so it is no stand-in."""
    import yaml

    if not yaml.__with_libyaml__:
        reason = (
            "this PyYAML was built without libyaml; reinstall it from a wheel, or after "
            "installing libyaml (on Debian, libyaml-dev)"
        )
        raise output.FileError("read", "YAML", reason)


def _plan(modules: list[Module], diagnostics: Diagnostics) -> list[CModule]:
    from ..capi.module import plan

    planned = [] if diagnostics.failed else plan(modules, diagnostics)
    if diagnostics.failed:
        raise SchemaError(diagnostics)
    return planned


def _with_imports(modules: Iterable[Module]) -> list[Path]:
    return [each.path for each in dict.fromkeys(i for module in modules for i in module.closure)]


def _placed(folder: Path, files: Mapping[str, str]) -> dict[Path, bytes]:
    return {folder / paths.from_text(name): text.encode() for name, text in files.items()}


def _compare(
    files: Mapping[Path, bytes], leftovers: Mapping[Path, str], unwanted: Iterable[Path] = ()
) -> None:
    stale = output.stale(files) | dict.fromkeys(unwanted, "no longer part of the runtime")
    if stale or leftovers:
        raise StaleError(stale, leftovers)


def _write(sources: Mapping[Path, bytes], depfiles: Mapping[Path, bytes]) -> None:
    def is_ours(path: Path, content: bytes) -> bool:
        if path in depfiles:
            return authorship.is_our_depfile(content)
        return authorship.is_our_source(content)

    output.write_all({**sources, **depfiles}, is_ours)


def _depfile(
    path: Path | None, outputs: Iterable[Path], targets: Sequence[Path], inputs: Sequence[Path]
) -> dict[Path, bytes]:
    """The depfile with its content, if one is asked for."""
    if path is None:
        return {}

    from . import depfile

    if os.path.realpath(path) in map(os.path.realpath, [*outputs, *inputs]):
        raise output.FileError("write", path, "it is also a schema or an output")
    return {path: depfile.rule(targets, inputs)}
