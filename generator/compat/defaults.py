"""Compares and shows the defaults of two versions."""

from __future__ import annotations

from functools import cache

from ..base.diagnostics import quote
from ..model import (
    ArrayOf,
    EnumType,
    EnumValue,
    Field,
    ListOf,
    StructType,
    Type,
    Value,
    innermost,
    present,
)
from .forms import spellings
from .versions import namesakes


def start(field: Field, others: dict[Field, Value]) -> Value | None:
    """What a field holds before it is set. `others` are those of the object's own class."""
    value = others.get(field, field.default)
    return None if value == () else value


def are_same(old: Value | None, old_type: Type, new: Value | None, new_type: Type) -> bool:
    """A struct may have gained members, and an enum's value another name or number."""
    count = max((len(each) for each in (old, new) if isinstance(each, tuple)), default=1)
    if old is None and isinstance(old_type, ArrayOf):
        old = (_zero(old_type.item),) * count
    if new is None and isinstance(new_type, ArrayOf):
        new = (_zero(new_type.item),) * count
    if old is None or new is None:
        return old is new
    old_type, new_type = present(old_type), present(new_type)
    if isinstance(old, tuple) and isinstance(new, tuple):
        if isinstance(old_type, StructType) and isinstance(new_type, StructType):
            return all(
                are_same(old[i], old_type.fields[i].type, new[j], new_type.fields[j].type)
                for i, j in _members(old_type, new_type)
            )
        if isinstance(old_type, ListOf | ArrayOf) and isinstance(new_type, ListOf | ArrayOf):
            items = old_type.item, new_type.item
            pairs = zip(old, new, strict=False)
            return len(old) == len(new) and all(
                are_same(a, items[0], b, items[1]) for a, b in pairs
            )
        return False
    if isinstance(old_type, EnumType) and isinstance(new_type, EnumType):
        successors = _successors(old_type, new_type)
        return {successors[each] for each in _chosen(old, old_type)} == {*_chosen(new, new_type)}
    old = old.text if isinstance(old, EnumValue) else old
    if isinstance(old, float) and isinstance(new, float):
        return repr(old) == repr(new)  # NaN is itself, and zero has a sign
    return old == new


def change(old: Value | None, old_type: Type, new: Value | None, new_type: Type) -> str:
    return f"was {_shown(old, old_type)} and is now {_shown(new, new_type)}"


def _zero(type_: Type) -> Value:
    """An item of an array that has no default."""
    if isinstance(type_, StructType):
        return tuple(_zero(member.type) for member in type_.fields)
    if isinstance(type_, ArrayOf):
        return (_zero(type_.item),) * type_.length
    if isinstance(type_, EnumType) and not type_.flags:
        return min(type_.values, key=lambda value: value.number != 0)
    return 0


def _members(old: StructType, new: StructType) -> list[tuple[int, int]]:
    """The places of each member in both. One that was renamed is known by its key, or its place."""
    keys = {key: j for j, f in enumerate(new.fields) for key in (f.json_key, *f.json_aliases)}
    places = {f.name: j for j, f in enumerate(new.fields)}
    by_place = new.json_array and len(new.fields) >= len(old.fields)
    found = (
        (i, places.get(f.name, i if by_place else keys.get(f.json_key)))
        for i, f in enumerate(old.fields)
    )
    return [(i, j) for i, j in found if j is not None]


def _chosen(value: Value, enum: EnumType) -> list[EnumValue]:
    if isinstance(value, EnumValue):
        return [value]
    assert isinstance(value, int)
    return [flag for flag in enum.values if flag.number & value]


@cache
def _successors(old: EnumType, new: EnumType) -> dict[EnumValue, EnumValue]:
    """A value that was renamed is known by what JSON has for it."""
    readers = {text: value for value in new.values for text in spellings(value)}
    renamed = {value: readers.get(min(spellings(value)), value) for value in old.values}
    return renamed | dict(namesakes(old.values, new.values))


def _shown(value: Value | None, type_: Type) -> str:
    if value is None:
        return "zeros" if isinstance(type_, ArrayOf) else "none"
    return quote(_text(value, innermost(type_), present(type_)))


def _text(value: Value, item: Type, type_: Type) -> str:
    if isinstance(value, tuple) and isinstance(type_, StructType):
        members = zip(type_.fields, value, strict=True)
        texts = (f"{f.name}: {_text(each, innermost(f.type), f.type)}" for f, each in members)
        return f"{{{', '.join(texts)}}}"
    if isinstance(value, tuple):
        return f"[{', '.join(_text(each, item, item) for each in value)}]"
    if isinstance(type_, EnumType):
        return " | ".join(each.name for each in _chosen(value, type_))
    return str(value).lower() if isinstance(value, bool) else str(value)
