"""Names and numbers the values of an enum."""

from __future__ import annotations

from ..base.diagnostics import Diagnostics, Position, quote
from ..model import EnumType, EnumValue, Scalar
from ..syntax.nodes import Text
from ..syntax.sections import Section
from . import literals


def fill(enum: EnumType, section: Section, diagnostics: Diagnostics) -> None:
    enum.flags = section.flag("flags")
    enum.json_number = section.section("json").flag("number")
    claims = _Claims(diagnostics)
    following: int | None = 1 if enum.flags else 0  # None after a mistake
    for name, entry in section.sections("values"):
        text = entry.text("text") or name
        aliases = entry.texts("aliases")
        value = EnumValue(name.value, text.value, 0, name.position, enum, entry.doc)
        value.aliases = tuple(alias.value for alias in aliases)
        value.deprecated = entry.deprecated
        enum.values.append(value)
        for written in (text, *aliases):
            claims.add(value, written.value, written.position)
        number = _number(value, entry, following, diagnostics)
        following = None if number is None else number * 2 if enum.flags else number + 1
        if number is not None:
            value.number = number
            claims.add(value, number, (entry.text("number") or name).position)
    if not enum.values and section.sound:
        diagnostics.error(enum.position, f"{quote(enum.name)} has no values", "list at least one")
    elif (fallback := section.section("json").text("fallback")) and section.sound:
        _set_fallback(enum, fallback, diagnostics)


def _set_fallback(enum: EnumType, name: Text, diagnostics: Diagnostics) -> None:
    values = {value.name: value for value in enum.values}
    if enum.flags:
        hint = "to take names that it lacks, use a list<T> of an enum that has a fallback"
        diagnostics.error(name.position, "'fallback' is not for flags", hint)
    elif name.value in values:
        enum.json_fallback = values[name.value]
    else:
        hint = diagnostics.suggest(name.value, values) or "name one of its 'values'"
        message = f"{quote(enum.name)} has no value {quote(name.value)}"
        diagnostics.error(name.position, message, hint)


def _number(
    value: EnumValue, entry: Section, following: int | None, diagnostics: Diagnostics
) -> int | None:
    flags = value.enum.flags
    type_ = Scalar.UINT32 if flags else Scalar.INT32
    written = entry.text("number")
    if written is None:
        if following is None or not entry.sound:
            return None
        if following in literals.INTEGER_RANGES[type_]:
            return following
        message = f"{quote(value.name)} would be {following}, which does not fit {type_.value}"
        hint = "flags have 32 bits: use a set<T> of an enum" if flags else "give it a number"
        diagnostics.error(value.position, message, hint)
        return None
    try:
        number = literals.parse_sized_integer(written.value, type_)
    except literals.LiteralError as error:
        diagnostics.error(written.position, str(error), error.hint)
        return None
    if flags and number.bit_count() != 1:
        hint = "write 1, 2, 4, 8 and so on: no flags and any combination are values already"
        diagnostics.error(written.position, f"the flag {quote(value.name)} is not one bit", hint)
        return None
    return number


class _Claims:
    """A number or a text belongs to one value."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics
        self._holders: dict[str | int, EnumValue] = {}

    def add(self, value: EnumValue, what: str | int, position: Position) -> None:
        first = self._holders.setdefault(what, value)
        if first is not value:
            noun, shown = ("text", quote(what)) if isinstance(what, str) else ("number", what)
            self._diagnostics.error(
                position,
                f"{quote(value.name)} and {quote(first.name)} both have the {noun} {shown}",
                f"each {noun} has one name",
                note=(first.position, f"{quote(first.name)} is here"),
            )
