"""One class for each kind of field."""

from ...model import (
    ArrayOf,
    Container,
    ExternType,
    Field,
    ListOf,
    MapOf,
    ObjectType,
    OptionalOf,
    Scalar,
    SetOf,
    Type,
)
from ..items import item_of
from .base import FieldKind
from .containers import ArrayField, ListField, MapField, SetField
from .single import BytesField, ExternField, ObjectField, PlainField, StringField

_CONTAINER_KINDS: dict[type, type[FieldKind]] = {
    ArrayOf: ArrayField,
    ListOf: ListField,
    SetOf: SetField,
    MapOf: MapField,
}


def _single_kind(type_: Type) -> type[FieldKind]:
    value_type = type_.item if isinstance(type_, OptionalOf) else type_
    if item_of(type_).plain:
        return PlainField
    if value_type is Scalar.STRING:
        return StringField
    if value_type is Scalar.BYTES:
        return BytesField
    return ExternField if isinstance(value_type, ExternType) else ObjectField


def kind_of(owner: ObjectType, field: Field) -> FieldKind:
    if isinstance(field.type, Container):
        return _CONTAINER_KINDS[type(field.type)](owner, field, field.type.item)
    return _single_kind(field.type)(owner, field, field.type)
