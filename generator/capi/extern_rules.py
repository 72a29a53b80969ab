"""Refuses an extern that cannot compile, as far as the schema shows: refgen reads no header."""

import posixpath
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..base.diagnostics import Diagnostics, Position, quote
from ..model import Module
from . import reserved
from .namespace import Namespace, is_runtimes
from .values import QUALIFIERS, CExtern

_TAGS = frozenset(("struct", "union", "enum"))
_NUMBERS = frozenset(
    """
    bool char char8_t char16_t char32_t double float int long short signed unsigned wchar_t
    """.split()  # noqa: SIM905
)
_NOT_IN_A_TYPE = reserved.KEYWORDS - _TAGS - _NUMBERS - {"void"}
# Generated functions spell the type where these variables are in scope.
_HIDDEN_TYPES = ("self", "object")


class _Fault(NamedTuple):
    key: str
    message: str
    hint: str
    note: tuple[Position, str] | None = None


class ExternRules:
    """For the modules of one run, once every global name has been claimed."""

    def __init__(self, modules: Iterable[Module], namespace: Namespace) -> None:
        self._namespace = namespace
        self._headers: dict[str, Module] = {}  # in lower case, as some file systems ignore it
        self._with_includes: set[Module] = set()
        for module in modules:  # each after its imports
            self._headers[f"{module.name}.h".lower()] = module
            inherited = not self._with_includes.isdisjoint(module.imports)
            if inherited or any(extern.include for extern in module.externs):
                self._with_includes.add(module)

    def check(self, extern: CExtern, diagnostics: Diagnostics) -> None:
        """Reports the first fault alone, since the others may follow from it."""
        for rule in (_spelling, _ownership, self._header, self._functions, self._undeclared):
            for key, message, hint, note in rule(extern):
                diagnostics.error(extern.model.positions[key], message, hint, note=note)
                return

    def _header(self, extern: CExtern) -> Iterator[_Fault]:
        model = extern.model
        header = posixpath.normpath((model.include or "").strip("<>"))
        owner = self._headers.get(header.lower())
        if owner and model.module in owner.closure:
            yield _Fault(
                "include",
                f"the {owner.name}.h that refgen generates would hide this header",
                f"rename the header, or rename {owner.file_name},"
                f" for example to {owner.name}_types{owner.path.suffix}",
            )

    def _functions(self, extern: CExtern) -> Iterator[_Fault]:
        for key, name in extern.functions.items():
            if name in reserved.KEYWORDS:
                yield _Fault(key, f"'{name}' is a keyword of C or C++", "name a function")
            elif holder := self._namespace.holder(name, extern.model.module):
                yield _Fault(
                    key,
                    f"'{name}' is also a C name that {holder.what} gives",
                    "rename one of them" + (", or set a 'prefix'" if holder.prefixed else ""),
                    (holder.position, f"{holder.what} is here"),
                )

    def _undeclared(self, extern: CExtern) -> Iterator[_Fault]:
        module = extern.model.module
        if module in self._with_includes:
            return
        words = () if extern.forward_declaration else extern.words
        for key, name in [*(("c", word) for word in words), *extern.functions.items()]:
            known = (
                name in reserved.KEYWORDS or name in reserved.system_names() or name.startswith("_")
            )
            if not (known or is_runtimes(name) or self._namespace.holder(name, module)):
                hint = "name its header under 'include'"
                yield _Fault(key, f"nothing declares '{name}'", hint)


def _spelling(extern: CExtern) -> Iterator[_Fault]:
    spelling, words = extern.model.spelling, extern.words
    outermost = spelling.rpartition("*")[2].split()
    if not words or words[-1] in _TAGS or not _NOT_IN_A_TYPE.isdisjoint(words):
        hint = "write the type alone, such as 'struct texture *'"
        yield _Fault("c", f"{quote(spelling)} is not a C type", hint)
    elif words == ["void"] and not extern.pointer:
        yield _Fault("c", "a field or a parameter cannot be 'void'", "write 'void *' for a pointer")
    elif qualifier := next((word for word in outermost if word in QUALIFIERS), None):
        yield _Fault(
            "c",
            f"an extern cannot itself be '{qualifier}', because it is assigned and returned",
            f"remove the {'last ' if spelling.count(qualifier) > 1 else ''}'{qualifier}'",
        )
    elif words[0] in _HIDDEN_TYPES:
        yield _Fault(
            "c",
            f"generated code needs the name '{words[0]}' for itself",
            "name the type by its struct tag, or by another typedef",
        )


def _ownership(extern: CExtern) -> Iterator[_Fault]:
    if extern.managed and not extern.pointer and extern.words[0] in _TAGS | _NUMBERS:
        key = next(iter(extern.functions))
        yield _Fault(
            "c",
            f"{quote(extern.model.name)} has '{key}', so it must be a pointer",
            "add a '*'; or keep a plain value, and look after it in the clone and destroy hooks",
        )
