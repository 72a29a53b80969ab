"""What breaks a history's stored streams, beyond what breaks stored JSON.

A stream has JSON's keys, enums and structs. But it names the class of every object, gives wrappers
and unions ids of their own, spells a map's keys as values, and has a `rest` field under its name.
"""

from ..base.diagnostics import listing, quote
from ..capi import names
from ..model import (
    AnyObject,
    EnumType,
    Field,
    MapOf,
    ObjectType,
    Scalar,
    Type,
    innermost,
    is_stored,
    is_tracked,
    spelling,
)
from .tags import add_aliases
from .versions import ADD_ANOTHER, Report, Versions, dotted


def compare(versions: Versions, report: Report) -> None:
    if not any(module.tracked for module in versions.old):
        return
    for old in (type_ for module in versions.old for type_ in module.types):
        if _is_recorded(old) and (new := versions.successor(old)) and old.form is new.form:
            _compare_class(old, new, report)
            for was, now in _fields(old, new, report):
                if _encoding(was.type) != _encoding(now.type):
                    types = f"{spelling(was.type)}, which is not stored as {spelling(now.type)} is"
                    report(now, f"{dotted(new, now)} was {types}", ADD_ANOTHER)


def _is_recorded(type_: ObjectType) -> bool:
    return is_tracked(type_) or type_.immutable


def _compare_class(old: ObjectType, new: ObjectType, report: Report) -> None:
    name = quote(new.name)
    if old.abstract:
        return
    if not _is_recorded(new):
        hint = "keep 'tracked' or 'immutable', and give a union no case that JSON lacks"
        report(new, f"a history can no longer record {name}", hint)
    elif new.immutable and not old.immutable and any(map(is_stored, old.all_fields)):
        report(new, f"{name} is now immutable, and a stream may change one", ADD_ANOTHER)
    lost = {names.type_name(old), *old.json_aliases} - {names.type_name(new), *new.json_aliases}
    if lost and not old.clonable:  # a graph names the others too
        shown = listing(map(quote, sorted(lost)), "or")
        report(new, f"a stream may call {name} {shown}", add_aliases(sorted(lost)))


def _fields(old: ObjectType, new: ObjectType, report: Report) -> list[tuple[Field, Field]]:
    """Each field that the old type declares, with the one that has its key now."""
    readers = {key: field for field in new.all_fields for key in _keys(field)}
    rest = next((field for field in new.all_fields if field.json_rest), None)
    pairs = []
    for was in filter(is_stored, old.fields):
        if now := readers.get(was.json_key):
            pairs.append((was, now))
        elif was.json_rest and rest:
            message = f"{dotted(new, rest)} was stored under the key {quote(was.json_key)}"
            report(rest, message, "keep its name, and the file's 'case'")
    return pairs


def _keys(field: Field) -> tuple[str, ...]:
    return (field.json_key, *field.json_aliases) if is_stored(field) else ()


def _encoding(type_: Type) -> tuple[bool, bool]:
    """Whether its items are ids, and whether its keys are text."""
    key = type_.key if isinstance(type_, MapOf) else None
    is_text = key is Scalar.STRING or (isinstance(key, EnumType) and not key.json_number)
    return isinstance(innermost(type_), ObjectType | AnyObject), is_text
