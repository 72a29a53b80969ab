"""Two versions of some schemas: which declaration became which, and how a break is told."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from ..base.diagnostics import Diagnostics, Position, quote
from ..capi import names
from ..model import Declaration, Field, Module, ObjectType

ADD_ANOTHER = "keep it with 'deprecated', and add another under a new name"

_Declared = TypeVar("_Declared", bound=Declaration)


class Part(Protocol):
    """Whatever a schema gives a name to."""

    name: str
    position: Position


_Part = TypeVar("_Part", bound=Part)


class Report:
    def __init__(self, victim: str, diagnostics: Diagnostics) -> None:
        self._victim = victim
        self._diagnostics = diagnostics

    def __call__(self, place: Part, message: str, hint: str, was: Part | None = None) -> None:
        """`was` is for what the new version lacks."""
        note = (was.position, "it was here") if was and was is not place else None
        self._diagnostics.error(
            place.position, f"breaks {self._victim}: {message}", hint, note=note
        )


class Versions:
    def __init__(self, old: Sequence[Module], new: Sequence[Module]) -> None:
        self.old = [module for module in old if not module.standard]
        self.types = [type_ for module in (*old, *new) for type_ in module.types]
        self.modules = dict(namesakes(old, new))
        self._successors: dict[Declaration, Declaration] = {}

        # Modules that do not see each other may repeat a name, so a file's own comes first.
        by_c_name: dict[tuple[Module | None, str], Declaration] = {}
        by_old_name: dict[tuple[Module | None, str], Declaration] = {}
        for each in declarations(new):
            by_c_name[each.module, names.type_name(each)] = each
            by_c_name[None, names.type_name(each)] = each
            for alias in each.json_aliases if isinstance(each, ObjectType) else ():
                by_old_name[each.module, alias] = by_old_name[None, alias] = each
        by_old_name |= {(each.module, each.name): each for each in declarations(new)}
        for each in declarations(old):
            home, c_name = self.modules.get(each.module), names.type_name(each)
            tag = each.json_tag if isinstance(each, ObjectType) else None
            guesses = [
                by_c_name.get((home, c_name)),
                by_old_name.get((home, each.name)),
                by_c_name.get((None, c_name)),
                by_old_name.get((None, c_name)),
                by_old_name.get((home, tag)) if tag else None,
            ]
            if found := next((guess for guess in guesses if type(guess) is type(each)), None):
                self._successors[each] = found

    def successor(self, old: _Declared) -> _Declared | None:
        """It may have moved to another file, or have another prefix or an alias."""
        found = self._successors.get(old)
        return found if isinstance(found, type(old)) else None

    def place_of(self, old: Declaration) -> Part:
        """Where to point for a declaration, which may be gone."""
        return self.successor(old) or old


def declarations(modules: Iterable[Module]) -> Iterator[Declaration]:
    for module in modules:
        yield from (*module.enums, *module.structs, *module.externs, *module.types)


def namesakes(old: Iterable[_Part], new: Iterable[_Part]) -> Iterator[tuple[_Part, _Part]]:
    by_name = {each.name: each for each in new}
    return ((each, by_name[each.name]) for each in old if each.name in by_name)


def inverse_of(field: Field) -> str | None:
    return field.inverse.name if field.inverse else None


def dotted(owner: Part, part: Part) -> str:
    return quote(f"{owner.name}.{part.name}")
