"""The type names that one module can use."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from ..base.diagnostics import Diagnostics, Position, listing, quote
from ..model import AnyObject, Module, Named, Scalar
from ..syntax import type_hints
from ..syntax.grammar import BUILT_IN

_STANDARD_PREFIX = "Ref"


class Scope:
    """A module's own names, then those of its direct imports, then the standard values."""

    def __init__(
        self,
        module: Module,
        declared: Mapping[Module, Mapping[str, Named]],
        standard: Callable[[], Module],
        excused: Callable[[str], bool],
        diagnostics: Diagnostics,
    ) -> None:
        self._module = module
        self._declared = declared
        self._standard = standard
        self._diagnostics = diagnostics
        self._excused = excused  # whether an earlier mistake may be why a name is missing
        self._imports = list(module.imports)
        self._imported: dict[str, list[Named]] = {}
        self._hints: dict[str, str] = {}

    def find(self, name: str, position: Position) -> Scalar | AnyObject | Named | None:
        found = BUILT_IN.get(name) or self._declared[self._module].get(name)
        if found:
            return found
        matches = self._imported.get(name)
        if matches is None:
            matches = self._imported[name] = self._search(name)
        if len(matches) == 1:
            return matches[0]
        if matches:
            choices = listing((f"'{match.module.name}.{name}'" for match in matches), "or")
            self._diagnostics.error(position, f"{quote(name)} is ambiguous", f"write {choices}")
        elif not self._excused(name.rpartition(".")[2]):
            self._diagnostics.error(position, f"unknown type {quote(name)}", self._hint(name))
        return None

    def _search(self, name: str) -> list[Named]:
        qualifier, dot, bare = name.rpartition(".")
        modules = self._modules_called(qualifier) if dot else self._imports
        matches = [self._declared[m][bare] for m in modules if bare in self._declared[m]]
        if matches or not name.startswith(_STANDARD_PREFIX) or self._module.standard:
            return matches
        standard = self._standard()
        value = self._declared[standard].get(name.removeprefix(_STANDARD_PREFIX))
        if value and standard not in self._module.imports:
            self._module.imports.append(standard)
        return [value] if value else []

    def _modules_called(self, qualifier: str) -> list[Module]:
        modules = [self._module, *self._imports]
        return [m for m in modules if qualifier in (m.name, m.name.replace("-", "_"), m.title)]

    def _hint(self, name: str) -> str | None:
        if name not in self._hints:
            if not self._diagnostics.wants_hints():
                return None
            self._hints[name] = (
                self._misplaced(name)
                or type_hints.for_type(name)
                or self._diagnostics.suggest(name, self._visible(name))
                or "declare it under a key such as types or enums, or import its file"
            )
        return self._hints[name]

    def _misplaced(self, name: str) -> str | None:
        """A hint for a declaration that exists, but not under this name or not in this scope."""
        qualifier, dot, bare = name.rpartition(".")
        for module in (self._module, *self._imports):
            short = bare.removeprefix(module.prefix)
            if short != bare and short in self._declared[module]:
                return f"a schema names types without their prefix: write {quote(short)}"
        for module in self._module.closure:
            reachable = module is self._module or module in self._imports or module.standard
            if not reachable and bare in self._declared[module]:
                return f"{module.file_name} declares it: add that file to 'imports'"
        if dot and bare and not self._modules_called(qualifier):
            return f"no imported file has the stem {quote(qualifier)}"
        return None

    def _visible(self, like: str) -> Iterator[str]:
        yield from BUILT_IN
        for module in (*self._imports, self._module):
            qualifier = f"{module.name}." if "." in like.rstrip(".") else ""
            yield from (qualifier + name for name in self._declared[module])
        if like.startswith(_STANDARD_PREFIX) and not self._module.standard:
            yield from (_STANDARD_PREFIX + name for name in self._declared[self._standard()])
