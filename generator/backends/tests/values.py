"""The C that makes up a value of a type, and that hands one to the checks."""

from collections.abc import Callable
from typing import NamedTuple

from ...capi import names
from ...capi.items import item_of
from ...capi.values import CStruct
from ...model import (
    AnyObject,
    ArrayOf,
    EnumType,
    ExternType,
    ObjectType,
    Scalar,
    StructType,
    Type,
)
from .building import Target, is_copied_string
from .naming import Names

# An enum's samples: enough to differ from its default, and from each other in a container.
_MOST_CONSTANTS = 4

_SCALARS = {
    Scalar.BOOL: ("ref__some_bool({position})", "ref__see_bool"),
    Scalar.FLOAT: ("(float)ref__some_real()", "ref__see_float"),
    Scalar.DOUBLE: ("ref__some_real()", "ref__see_real"),
    Scalar.STRING: ("ref__some_text()", "ref__see_string"),
    Scalar.BYTES: ("ref__some_bytes()", "ref__see_bytes"),
}


class Member(NamedTuple):
    name: str  # in the schema
    place: str  # within `value`
    length: int | None  # of an array
    some: str
    see: str


class Helper(NamedTuple):
    """The pair of functions for an enum or a struct."""

    name: str
    stem: str
    some: str
    see: str
    constants: list[str]  # of an enum, zero last
    members: list[Member]  # of a struct
    flags: bool


class Values:
    def __init__(self, namer: Names, index: str, describe: Callable[[Target], str]) -> None:
        """`index` names the loops' variable, and `describe` gives a type's description."""
        self._names = namer
        self._index = index
        self._describe = describe
        self._helpers: dict[EnumType | StructType, Helper] = {}

    def some(self, type_: Type, position: str = "0") -> str:
        """An expression. A plain extern has none, since it is made up in a variable."""
        if isinstance(type_, ObjectType | AnyObject):
            return f"ref__some_object({self._describe(type_)})"
        if isinstance(type_, EnumType):
            return f"{self._helper(type_).some}({position})"
        if isinstance(type_, StructType):
            return f"{self._helper(type_).some}()"
        if isinstance(type_, ExternType):
            return "(char *)ref__some_text()"
        assert isinstance(type_, Scalar)
        if type_ in _SCALARS:
            return _SCALARS[type_][0].format(position=position)
        return f"REF__SOME({item_of(type_).type.strip()})"

    def see(self, type_: Type, value: str) -> str:
        """A call."""
        if isinstance(type_, ObjectType | AnyObject):
            return f"ref__see_object({value})"
        if isinstance(type_, EnumType | StructType):
            return f"{self._helper(type_).see}({value})"
        if isinstance(type_, ExternType):  # `copy` may well give the same pointer, counted
            text = is_copied_string(type_)
            return f"ref__see_string({value})" if text else f"ref__see_bool({value} != NULL)"
        assert isinstance(type_, Scalar)
        integer = "ref__see_unsigned" if type_.value.startswith("u") else "ref__see_signed"
        return f"{_SCALARS[type_][1] if type_ in _SCALARS else integer}({value})"

    def need(self, type_: Type) -> None:
        if isinstance(type_, EnumType | StructType):
            self._helper(type_)

    @property
    def helpers(self) -> list[Helper]:
        """Those that are needed, each after those that it calls."""
        return list(self._helpers.values())

    def _helper(self, type_: EnumType | StructType) -> Helper:
        if type_ not in self._helpers:
            stem = names.stem(type_)
            self._helpers[type_] = Helper(
                names.type_name(type_),
                stem,
                self._names.declare(f"some_{stem}"),
                self._names.declare(f"see_{stem}"),
                _constants(type_) if isinstance(type_, EnumType) else [],
                self._members(type_) if isinstance(type_, StructType) else [],
                isinstance(type_, EnumType) and type_.flags,
            )
        return self._helpers[type_]

    def _members(self, struct: StructType) -> list[Member]:
        members = []
        for member in CStruct(struct).members:
            type_, place, length = member.field.type, f"value.{member.name}", None
            if isinstance(type_, ArrayOf):
                place, length = f"{place}[{self._index}]", type_.length
                type_ = type_.item
            some = self.some(type_, self._index if length else "0")
            members.append(Member(member.field.name, place, length, some, self.see(type_, place)))
        return members


def _constants(enum: EnumType) -> list[str]:
    ordered = sorted(enum.values, key=lambda value: value.number == 0)
    constants = [names.constant(value) for value in ordered[:_MOST_CONSTANTS]]
    if not enum.flags:
        return constants
    highest = names.constant(max(enum.values, key=lambda value: value.number))
    others = [constant for constant in constants if constant != highest]
    return [*(f"{other} | {highest}" for other in others[:1]), highest, *others[:1], "0"]
