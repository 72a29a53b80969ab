"""Whether two stored members of a set, or keys of a map, have become one. A read refuses that."""

from collections.abc import Iterator

from ..base.diagnostics import listing, quote
from ..model import (
    ClonePolicy,
    EnumType,
    Field,
    MapOf,
    ObjectType,
    SetOf,
    StructType,
    Type,
    innermost,
    is_keyed_by_value,
)
from .forms import Forms, fields_of
from .stored_enums import merged_values
from .versions import Versions, namesakes


def merged_keys(old: Type, new: Type, forms: Forms, versions: Versions) -> str | None:
    """Returns what such a pair would be, in words."""
    if not (isinstance(old, SetOf | MapOf) and isinstance(new, SetOf | MapOf)):
        return None
    if isinstance(_key_of(old), ObjectType) and is_keyed_by_value(new) > is_keyed_by_value(old):
        return "two objects that are equal"
    if isinstance(_key_of(new), ObjectType) and not is_keyed_by_value(new):
        return None
    waiting, seen = [(_key_of(old), _key_of(new))], set()
    while waiting:
        if (pair := waiting.pop()) in seen:
            continue
        seen.add(pair)
        match pair:
            case EnumType() as enum, EnumType() as later if merged := merged_values(enum, later):
                return f"both {listing(map(quote, merged))}"
        for was, now in _fields(*pair, forms, versions):
            if _is_compared(was) and not _is_compared(now):
                return f"two keys that differ only in {quote(was.name)}"
            if _is_compared(was):
                waiting.append((innermost(was.type), innermost(now.type)))
    return None


def _key_of(type_: SetOf | MapOf) -> Type:
    return type_.key if isinstance(type_, MapOf) else type_.item


def _is_compared(field: Field) -> bool:
    return field.compare and field.clone is not ClonePolicy.RESET


def _fields(
    old: Type, new: Type, forms: Forms, versions: Versions
) -> Iterator[tuple[Field, Field]]:
    """Those of a struct, or of an object type and its subclasses, in both versions."""
    if isinstance(old, StructType) and isinstance(new, StructType):
        yield from namesakes(old.fields, new.fields)
    for each in forms.below[old] if isinstance(old, ObjectType) else []:
        if now := versions.successor(each):
            yield from namesakes(fields_of(each), fields_of(now))
