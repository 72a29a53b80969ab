"""Pairs each weak field that has `inverse` with the field that holds its object."""

from __future__ import annotations

from typing import NamedTuple

from ..base.diagnostics import Diagnostics, quote
from ..model import (
    ClonePolicy,
    Declaration,
    Field,
    ListOf,
    MapOf,
    ObjectType,
    OptionalOf,
    SetOf,
    WeakOf,
    innermost,
    spelling,
)
from ..syntax.nodes import Text
from ..syntax.sections import Section

# What cannot stand beside `inverse`, and why.
_REFUSED_KEYS = {
    "clone": "remove it: in a clone, the field names the holder's copy, or else nothing",
    "readonly": "remove it: the field has no setter",
    "json": "remove it: JSON never writes the field, and reading sets it",
}


class _RefusalError(Exception):
    """Its arguments are a message and a hint."""


class LinkBack(NamedTuple):
    """A field that has the key `inverse`."""

    owner: ObjectType
    field: Field
    section: Section


def pair(link: LinkBack, flawed: set[Declaration], diagnostics: Diagnostics) -> None:
    """Call it once all the types of the module have their fields."""
    name = link.section.text("inverse")
    assert name
    for key, hint in _REFUSED_KEYS.items():
        if key in link.section:
            message = f"a field with 'inverse' cannot have '{key}'"
            diagnostics.error(link.section.where(key), message, hint)
    try:
        holder = _holder_of(link.field)
        if holder in flawed or link.owner in flawed:
            return
        held = _field_of(holder, name, diagnostics)
        _check_held(link, holder, held)
    except _RefusalError as refusal:
        diagnostics.error(name.position, *refusal.args)
        return
    if held.inverse:
        diagnostics.error(
            name.position,
            f"{quote(held.name)} has two inverses",
            "one link back is enough: remove this one",
            note=(held.inverse.position, "the other one is here"),
        )
        return
    link.field.inverse, held.inverse = held, link.field
    link.field.clone = ClonePolicy.DETACH


def _holder_of(link: Field) -> ObjectType:
    if not isinstance(link.type, WeakOf):
        hint = "put it on the link back, as in 'parent: {type: weak<Node>, inverse: children}'"
        raise _RefusalError("'inverse' is only for a field of type weak<T>", hint)
    if not isinstance(link.type.item, ObjectType):
        hint = "write weak<T>, where T is the type that has that field"
        raise _RefusalError("'inverse' needs the type of the holder, not Ref", hint)
    return link.type.item


def _field_of(holder: ObjectType, name: Text, diagnostics: Diagnostics) -> Field:
    for level in holder.lineage:
        for field in level.fields:
            if field.name == name.value and level is holder:
                return field
            if field.name == name.value:
                raise _RefusalError(
                    f"{quote(holder.name)} only inherits {quote(name.value)}",
                    f"any {level.name} can be the holder: write weak<{level.name}>",
                )
    hint = diagnostics.suggest(name.value, (field.name for field in holder.fields))
    raise _RefusalError(
        f"{quote(holder.name)} has no field {quote(name.value)}",
        hint or f"name the field of {quote(holder.name)} that holds this type",
    )


def _check_held(link: LinkBack, holder: ObjectType, held: Field) -> None:
    name, owner, item = quote(held.name), link.owner.name, innermost(held.type)
    if not isinstance(item, ObjectType) or link.owner not in item.lineage:
        hint = f"all that it holds needs the link back: declare it as holding {owner}"
        if isinstance(item, WeakOf):
            hint = "a holder keeps its objects alive: remove 'weak' from it"
        elif item in link.owner.lineage:
            hint = f"all that it holds needs the link back: move this field to {spelling(item)}"
        raise _RefusalError(f"{name} holds {quote(spelling(item))}, not {quote(owner)}", hint)
    if not isinstance(held.type, OptionalOf | ListOf | SetOf | MapOf):
        hint = f"make it optional<{item.name}>, a list, a set or a map"
        raise _RefusalError(f"{name} cannot be empty, so its object could never move", hint)
    if held.clone is not ClonePolicy.DEEP:
        hint = "an object with a link back is a part of its holder: remove that 'clone' key"
        raise _RefusalError(f"{name} has 'clone: {held.clone.value}'", hint)
    if holder.clonable and not item.clonable:
        raise _RefusalError(
            f"{quote(item.name)} is not clonable, so a clone of its holder would hold it too",
            f"give {quote(holder.lineage[0].name)} 'clonable: false' as well",
        )
