"""Questions about types and values that several stages ask."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import assert_never

from ..base import graph
from .declarations import (
    AnyObject,
    ArrayOf,
    Container,
    Declaration,
    EnumValue,
    ExternType,
    Field,
    Form,
    ListOf,
    MapOf,
    Method,
    Module,
    Nothing,
    ObjectType,
    OptionalOf,
    Scalar,
    SetOf,
    SignalOf,
    Type,
    Value,
    WeakOf,
)


def innermost(type_: Type) -> Type:
    """What is left inside any container or optional. A weak reference stays one."""
    while isinstance(type_, (OptionalOf, Container)):
        type_ = type_.item
    return type_


def present(type_: Type) -> Type:
    """What an optional holds. Any other type stays as it is."""
    return type_.item if isinstance(type_, OptionalOf) else type_


def has_form(type_: Type, form: Form) -> bool:
    return isinstance(type_, ObjectType) and type_.form is form


def holds_callbacks(type_: Type) -> bool:
    """Such a field takes no part in equality or in JSON."""
    return has_form(innermost(type_), Form.CALLBACK)


def is_stored(field: Field) -> bool:
    """Whether JSON has it, if only in a graph."""
    held = innermost(field.type)
    return not (field.json_skip or isinstance(held, ExternType) or holds_callbacks(held))


def is_tracked(type_: ObjectType) -> bool:
    """Whether its edits are recorded. Undo could not bring back a case that is not stored."""
    if type_.immutable or not type_.module.tracked:
        return False
    if type_.form is Form.UNION:
        return all(map(is_stored, type_.fields))
    return type_.form in (Form.RECORD, Form.WRAPPER)


def value_key(type_: Type) -> ObjectType | None:
    """The immutable type by whose value a map matches its keys, or a set its members."""
    key = (
        type_.key if isinstance(type_, MapOf) else type_.item if isinstance(type_, SetOf) else None
    )
    return key if isinstance(key, ObjectType) and key.immutable else None


def is_keyed_by_value(type_: Type) -> bool:
    return value_key(type_) is not None


def has_one_owner(type_: Type) -> bool:
    """Whether it is a pointer that is freed but cannot be copied."""
    return isinstance(type_, ExternType) and bool(type_.free) and not type_.copy


def _schema_name(declaration: Declaration) -> str:
    return declaration.module.prefix * declaration.module.standard + declaration.name


def spelling(type_: Type, name: Callable[[Declaration], str] = _schema_name) -> str:
    """The type as a schema writes it."""
    match type_:
        case Scalar() | AnyObject() | Nothing():
            return str(type_.value)
        case Declaration():
            return name(type_)
        case OptionalOf(item):
            return f"optional<{spelling(item, name)}>"
        case WeakOf(item):
            return f"weak<{spelling(item, name)}>"
        case ListOf(item):
            return f"list<{spelling(item, name)}>"
        case SetOf(item):
            return f"set<{spelling(item, name)}>"
        case SignalOf(item):
            return f"signal<{spelling(item, name)}>"
        case ArrayOf(item, length):
            return f"array<{spelling(item, name)}, {length}>"
        case MapOf(key, item):
            return f"map<{spelling(key, name)}, {spelling(item, name)}>"
        case _:
            assert_never(type_)


def is_zero(value: Value) -> bool:
    """Whether zeroed memory already holds this single item or array."""
    if isinstance(value, tuple):
        return all(map(is_zero, value))
    if isinstance(value, EnumValue):
        return value.number == 0
    if isinstance(value, float):
        return value == 0 and math.copysign(1, value) > 0
    return not value


def parts_of(module: Module) -> Iterator[Declaration | EnumValue | Field | Method]:
    """Everything in it that has a name of its own."""
    yield from module.externs
    for enum in module.enums:
        yield enum
        yield from enum.values
    for struct in module.structs:
        yield struct
        yield from struct.fields
    for type_ in module.types:
        yield type_
        yield from type_.fields
        yield from type_.methods


def with_imports(modules: Iterable[Module]) -> list[Module]:
    """These modules and all that they import, each after its own imports."""
    return graph.post_order(modules, lambda module: module.imports)
