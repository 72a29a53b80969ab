"""The front end's entry: from the paths of schemas to their checked modules."""

from __future__ import annotations

import contextlib
import gc
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..base import graph, limits, resources
from ..base.diagnostics import Diagnostics, Position, listing, quote
from ..base.paths import as_text, from_text
from ..model import Module
from ..syntax import reader, shape
from ..syntax.nodes import Text
from .resolve import Resolver


def load(
    paths: Sequence[Path], include_dirs: Sequence[Path], diagnostics: Diagnostics
) -> list[Module]:
    """One module for each distinct path. They are fit for a back end unless there is a mistake."""
    with _collector_paused():
        return _Loader(include_dirs, diagnostics).load(paths)


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading makes many objects and no cyclic garbage, so searching for it only costs time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


class _Loader:
    def __init__(self, include_dirs: Sequence[Path], diagnostics: Diagnostics) -> None:
        self._include_dirs = include_dirs
        self._diagnostics = diagnostics
        self._resolver = Resolver(self._standard, diagnostics)
        self._standard_file = os.path.realpath(resources.STANDARD_SCHEMA)
        self._modules: dict[tuple[str, str], Module] = {}  # by real path and stem
        self._stems: dict[str, Module] = {}
        self._schemas: dict[Module, shape.Schema] = {}  # of those that are not resolved yet
        self._lacking_imports: set[Module] = set()

    def load(self, paths: Sequence[Path]) -> list[Module]:
        modules = list(dict.fromkeys(self._module(path, Position(as_text(path))) for path in paths))
        for module in graph.dependencies_first(modules, self._imports, self._report_cycle):
            self._resolve(module)
        return modules

    def _standard(self) -> Module:
        path = resources.STANDARD_SCHEMA
        module = self._module(path, Position(as_text(path)))
        self._resolve(module)
        return module

    def _module(self, path: Path, named_at: Position) -> Module:
        """The module of a file, which is read the first time that it is named."""
        real = os.path.realpath(path)
        module = self._modules.get((real, path.stem))
        if module is None:
            module = Module(as_text(path.stem), path, Position(as_text(path), 1, 1))
            module.standard = real == self._standard_file
            self._modules[real, path.stem] = module
            schema = self._read(path, named_at)
            if schema:
                self._check_stem(module, named_at)
            self._schemas[module] = schema or shape.UNREADABLE
        return module

    def _read(self, path: Path, named_at: Position) -> shape.Schema | None:
        shown = as_text(path)
        try:
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            what = "the file" if named_at.file == shown else shown
            self._diagnostics.error(named_at, f"cannot read {what}: {error.strerror}")
            return None
        root = reader.read(data, shown, self._diagnostics)
        return shape.check(root, self._diagnostics) if root else None

    def _check_stem(self, module: Module, named_at: Position) -> None:
        first = self._stems.setdefault(module.name, module)
        if first is module:
            return
        if module.standard:
            first, module, named_at = module, first, Position(first.position.file)
        other = "the standard values" if first.standard else first.position.file
        self._diagnostics.error(
            named_at,
            f"{module.position.file} and {other} would both give {module.name}.h",
            "a module is named after its file: rename one",
        )

    def _imports(self, module: Module) -> Iterator[tuple[Text, Module]]:
        imports: dict[Module, Text] = {}
        for name in self._schemas[module].top.texts("imports"):
            if path := self._find(name, module.path.parent):
                imports.setdefault(self._module(path, name.position), name)
            else:
                self._lacking_imports.add(module)
        module.imports = list(imports)
        return ((name, imported) for imported, name in imports.items())

    def _find(self, name: Text, beside: Path) -> Path | None:
        folders = list(dict.fromkeys([beside, *self._include_dirs]))
        relative = from_text(name.value)
        for folder in folders:
            if os.path.isfile(folder / relative):
                return _shortest(folder / relative)
        message = f"cannot find the import {quote(name.value)}"
        self._diagnostics.error(name.position, message, self._import_hint(name.value, folders))
        return None

    def _import_hint(self, name: str, folders: list[Path]) -> str:
        if "\\" in name:
            return "write '/' between folders, on every system"
        if self._diagnostics.wants_hints():
            inner = from_text(name).parent
            nearby = sorted(
                as_text((inner / entry).as_posix())
                for folder in folders
                for entry in _schemas(folder / inner)
            )
            if f"{name}.yaml" in nearby:
                return f"did you mean {quote(f'{name}.yaml')}?"
            if suggestion := self._diagnostics.suggest(name, (n for n in nearby if n != name)):
                return suggestion
        searched = listing(quote(as_text(folder)) for folder in folders)
        return f"looked in {searched}; add a folder with -I"

    def _report_cycle(self, modules: list[Module], names: list[Text]) -> None:
        self._diagnostics.error(
            names[0].position,
            f"import cycle: {graph.show_cycle([module.file_name for module in modules])}",
            "put types that refer to each other in one file",
        )

    def _resolve(self, module: Module) -> None:
        if module not in self._schemas:
            return
        # An import that is still waiting is on a cycle.
        ready = [imported for imported in module.imports if imported not in self._schemas]
        found = len(ready) == len(module.imports) and module not in self._lacking_imports
        module.imports = ready
        self._resolver.resolve(module, self._schemas.pop(module), found)


def _shortest(path: Path) -> Path:
    """Drop each `a/..`, which would pile up along a chain of imports, unless `a` is a link."""
    short = Path(os.path.normpath(path))
    return short if short == path or os.path.realpath(short) == os.path.realpath(path) else path


def _schemas(folder: Path) -> list[str]:
    try:
        return [name for name in os.listdir(folder) if name.endswith((".yaml", ".yml"))]
    except OSError:
        return []
