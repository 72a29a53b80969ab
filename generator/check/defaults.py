"""A subclass's other defaults for the fields that it inherits."""

from __future__ import annotations

from ..base.diagnostics import Diagnostics, quote
from ..model import Field, ObjectType, OptionalOf
from ..syntax.nodes import Text
from ..syntax.sections import Section
from .values import Converter


def fill(
    type_: ObjectType, section: Section, converter: Converter, diagnostics: Diagnostics
) -> None:
    inherited = {field.name: field for level in type_.lineage[:-1] for field in level.fields}
    for name, node in section.nodes("defaults"):
        field = inherited.get(name.value)
        if field is None:
            _refuse_unknown(type_, name, inherited, diagnostics)
        elif refusal := _refusal(field):
            note = (field.position, "the field is declared here")
            diagnostics.error(name.position, *refusal, note=note)
        elif node and (value := converter.convert(node, field.type)) is not None:
            type_.defaults[field] = value
            if field.json_omit_empty and value:
                message = f"an empty {quote(field.name)} would be read back as this default"
                diagnostics.error(name.position, message, "give it 'json: {omit_empty: false}'")


def _refusal(field: Field) -> tuple[str, str] | None:
    if isinstance(field.type, OptionalOf):
        return (
            f"{quote(field.name)} is optional, so it starts absent in every subclass",
            "set it in an init hook, or drop 'optional' and give it a default",
        )
    if field.default is None:
        return f"{quote(field.name)} has no default to replace", "give it one where it is declared"
    return None


def _refuse_unknown(
    type_: ObjectType, name: Text, inherited: dict[str, Field], diagnostics: Diagnostics
) -> None:
    hint = diagnostics.suggest(name.value, inherited) or "'defaults' names fields of ancestors"
    if any(field.name == name.value for field in type_.fields):
        hint = "give its own field a 'default' under 'fields'"
    message = f"{quote(type_.name)} inherits no field {quote(name.value)}"
    diagnostics.error(name.position, message, hint)
