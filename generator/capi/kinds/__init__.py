"""One class for each kind of field."""

from typing import assert_never

from ...model import (
    AnyObject,
    ArrayOf,
    EnumType,
    ExternType,
    Field,
    ListOf,
    MapOf,
    Nothing,
    ObjectType,
    OptionalOf,
    Scalar,
    SetOf,
    SignalOf,
    StructType,
    WeakOf,
    present,
)
from ..items import is_managed
from .base import FieldKind
from .cases import CaseField
from .containers import ArrayField, ListField, MapField, SetField, SignalField
from .single import BytesField, ExternField, ObjectField, PlainField, StringField


def kind_of(owner: ObjectType, field: Field) -> FieldKind:
    if field.is_case:
        return CaseField(owner, field, field.type)
    held = present(field.type)
    assert not isinstance(held, OptionalOf | Nothing)
    match held:
        case Scalar.STRING:
            return StringField(owner, field, field.type)
        case Scalar.BYTES:
            return BytesField(owner, field, field.type)
        case Scalar() | EnumType() | StructType():
            return PlainField(owner, field, field.type)
        case ExternType():
            return (ExternField if is_managed(held) else PlainField)(owner, field, field.type)
        case ObjectType() | AnyObject() | WeakOf():
            return ObjectField(owner, field, field.type)
        case ArrayOf():
            return ArrayField(owner, field, held.item)
        case ListOf():
            return ListField(owner, field, held.item)
        case SetOf():
            return SetField(owner, field, held.item)
        case MapOf():
            return MapField(owner, field, held.item)
        case SignalOf():
            return SignalField(owner, field, held.item)
        case _:
            assert_never(held)
