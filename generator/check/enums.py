"""Numbers the values of an enum."""

from __future__ import annotations

from ..base.diagnostics import Diagnostics, quote
from ..model import EnumType, EnumValue, Scalar
from ..syntax.nodes import Text
from ..syntax.sections import Section
from . import literals


def fill(enum: EnumType, section: Section, diagnostics: Diagnostics) -> None:
    enum.json_number = section.section("json").flag("number")
    taken: dict[int, EnumValue] = {}
    for index, (name, written) in enumerate(section.pairs("values")):
        value = EnumValue(name.value, index, name.position, enum)
        enum.values.append(value)
        if written:
            _set_number(value, written, taken, diagnostics)
    if not enum.values and section.sound:
        diagnostics.error(enum.position, f"{quote(enum.name)} has no values", "list at least one")


def _set_number(
    value: EnumValue, written: Text, taken: dict[int, EnumValue], diagnostics: Diagnostics
) -> None:
    try:
        value.number = literals.parse_sized_integer(written.value, Scalar.INT32)
    except literals.LiteralError as error:
        diagnostics.error(written.position, str(error), error.hint)
        return
    first = taken.setdefault(value.number, value)
    if first is not value:
        diagnostics.error(
            written.position,
            f"{quote(value.text)} and {quote(first.text)} both have the number {value.number}",
            "each number has one name",
            note=(first.position, f"{quote(first.text)} is here"),
        )
