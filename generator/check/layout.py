"""How much room values take, to keep declarations within the limits.

Sizes are those of a usual 64-bit target, which no 32-bit target exceeds.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from ..model import (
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
    Type,
    WeakOf,
)


class Extent(NamedTuple):
    size: int
    alignment: int
    values: int = 1  # how many numbers, bools and enums it is made of
    depth: int = 0  # of structs within structs


_SCALARS = {
    scalar: Extent(size, size)
    for size, scalars in (
        (1, (Scalar.BOOL, Scalar.INT8, Scalar.UINT8)),
        (2, (Scalar.INT16, Scalar.UINT16)),
        (4, (Scalar.INT32, Scalar.UINT32, Scalar.FLOAT)),
        (8, (Scalar.INT64, Scalar.UINT64, Scalar.DOUBLE)),
    )
    for scalar in scalars
}
_ENUM = Extent(4, 4)
_HANDLE = Extent(64, 8)  # ample for a pointer, a string or the head of a container


class Layouts:
    def __init__(self) -> None:
        self.structs: dict[StructType, Extent] = {}

    def of(self, type_: Type) -> Extent:
        match type_:
            case Scalar():
                return _SCALARS.get(type_, _HANDLE)
            case EnumType():
                return _ENUM
            case StructType():
                return self.structs[type_]
            case ArrayOf():
                size, alignment, values, depth = self.of(type_.item)
                return Extent(size * type_.length, alignment, values * type_.length, depth)
            case OptionalOf():
                item = self.of(type_.item)
                return Extent(item.size + item.alignment, item.alignment, item.values, item.depth)
            case Nothing():
                return Extent(0, 1)
            case AnyObject() | ObjectType() | ExternType() | WeakOf():
                return _HANDLE
            case ListOf() | SetOf() | MapOf() | SignalOf():
                return _HANDLE
            case _:
                assert_never(type_)

    def of_fields(self, fields: Iterable[Field]) -> Extent:
        """The extent of a C struct with these members."""
        size, alignment, values, depth = 0, 1, 0, 0
        for field in fields:
            member = self.of(field.type)
            size += -size % member.alignment + member.size
            values += member.values
            if member.alignment > alignment:
                alignment = member.alignment
            if member.depth > depth:
                depth = member.depth
        return Extent(size + -size % alignment, alignment, values, depth + 1)
