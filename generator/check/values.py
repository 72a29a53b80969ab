"""Converts the text of defaults and examples by their declared type."""

from __future__ import annotations

from collections.abc import Container
from typing import assert_never

from ..base import limits
from ..base.diagnostics import Diagnostics, Position, listing, quote
from ..model import (
    AnyObject,
    ArrayOf,
    Declaration,
    EnumType,
    EnumValue,
    ExternType,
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
    Value,
    WeakOf,
    is_zero,
    present,
)
from ..syntax import grammar
from ..syntax.nodes import Mapping, Node, Sequence, Text, describe
from .layout import Layouts
from .literals import INTEGER_RANGES, LiteralError, parse_real, parse_sized_integer


def takes_value(type_: Type) -> bool:
    """Whether a default or an example can be written for it."""
    match type_:
        case OptionalOf(item) | ListOf(item) | ArrayOf(item):
            return takes_value(item)
        case Scalar():
            return type_ is not Scalar.BYTES
        case EnumType() | StructType():
            return True
        case ObjectType() | AnyObject() | WeakOf() | ExternType() | Nothing():
            return False
        case SetOf() | MapOf() | SignalOf():
            return False
        case _:
            assert_never(type_)


class Converter:
    """Converts one module's values. Each method gives None after a mistake."""

    def __init__(
        self, layouts: Layouts, flawed: Container[Declaration], diagnostics: Diagnostics
    ) -> None:
        self._layouts = layouts
        self._flawed = flawed
        self._diagnostics = diagnostics
        self._total = 0
        self._enums: dict[EnumType, dict[str, EnumValue]] = {}
        self._structs: dict[StructType, dict[str, Value]] = {}
        self._zeroed: dict[Declaration, bool] = {}

    def convert(self, node: Node, type_: Type) -> Value | None:
        type_ = present(type_)
        if isinstance(type_, ListOf | ArrayOf):
            items = len(node.items) if isinstance(node, Sequence) else 0
            count = items * self._layouts.of(type_.item).values
        else:
            count = self._layouts.of(type_).values
        return self._value(node, type_) if self._within_limit(count, node.position) else None

    def implied_default(self, type_: Type, position: Position) -> Value | None:
        """What an array with no default starts as, if zeroed memory will not do."""
        if not isinstance(type_, ArrayOf) or self._starts_zeroed(type_):
            return None
        fits = self._within_limit(self._layouts.of(type_).values, position)
        return self._zero(type_) if fits else None

    def _starts_zeroed(self, type_: Type) -> bool:
        if isinstance(type_, ArrayOf):
            return self._starts_zeroed(type_.item)
        if not isinstance(type_, EnumType | StructType) or type_ in self._flawed:
            return True
        if type_ not in self._zeroed:
            self._zeroed[type_] = (
                type_.flags or any(value.number == 0 for value in type_.values)
                if isinstance(type_, EnumType)
                else all(
                    self._starts_zeroed(f.type) if f.default is None else is_zero(f.default)
                    for f in type_.fields
                )
            )
        return self._zeroed[type_]

    def _within_limit(self, count: int, position: Position) -> bool:
        """`{}` can stand for a whole large struct, so the size of the YAML bounds nothing."""
        if self._total > limits.DEFAULT_VALUES:
            return False
        self._total += count
        if self._total > limits.DEFAULT_VALUES:
            self._diagnostics.error(
                position,
                f"the file's defaults hold more than the limit of {limits.DEFAULT_VALUES:,} values",
                "members left out count too, and so do arrays that do not start as zeros",
            )
        return self._total <= limits.DEFAULT_VALUES

    def _value(self, node: Node, type_: Type) -> Value | None:
        try:
            if isinstance(type_, Scalar):
                return _scalar(node, type_)
            if isinstance(type_, EnumType):
                return self._flags(node, type_) if type_.flags else self._enum(node, type_)
            if isinstance(type_, StructType):
                return self._struct(node, type_)
            assert isinstance(type_, ListOf | ArrayOf)
            return self._items(node, type_)
        except LiteralError as error:
            self._diagnostics.error(node.position, str(error), error.hint)
            return None

    def _flags(self, node: Node, enum: EnumType) -> Value | None:
        if isinstance(node, Text) and "|" in node.value and not node.style:
            listed = ", ".join(word.strip() for word in node.value.split("|"))
            raise LiteralError("flags are not combined with '|' here", f"write [{listed}]")
        items = node.items if isinstance(node, Sequence) else [node]
        named = {self._enum(item, enum) for item in items}
        return None if None in named else sum(value.number for value in named if value)

    def _enum(self, node: Node, enum: EnumType) -> EnumValue | None:
        if enum not in self._enums:
            self._enums[enum] = {value.name: value for value in enum.values}
        values = self._enums[enum]
        if isinstance(node, Text) and node.value in values:
            return values[node.value]
        if enum in self._flawed:
            return None
        hint = self._diagnostics.suggest(node.value, values) if isinstance(node, Text) else None
        message = f"{describe(node)} is not a value of {quote(enum.name)}"
        choice = f"a list of {listing(values)}, or []" if enum.flags else listing(values, "or")
        raise LiteralError(message, hint or f"write {choice}")

    def _struct(self, node: Node, type_: StructType) -> Value | None:
        if type_ in self._flawed:
            return None
        if not isinstance(node, Mapping):
            members = ", ".join(f"{field.name}: ..." for field in type_.fields[:4])
            message = f"expected a mapping for {quote(type_.name)}, found {describe(node)}"
            raise LiteralError(message, f"name the members, as in {{{members}}}")
        start = self._start_of_struct(type_)
        for name, (key, _) in node.entries.items():
            if name not in start:
                hint = self._diagnostics.suggest(name, start) or f"it has {listing(start)}"
                message = f"{quote(type_.name)} has no member {quote(name)}"
                self._diagnostics.error(key.position, message, hint)
        return _all(
            [
                self._value(node.entries[field.name][1], field.type)
                if field.name in node.entries
                else start[field.name]
                for field in type_.fields
            ]
        )

    def _items(self, node: Node, type_: ListOf | ArrayOf) -> Value | None:
        if not isinstance(node, Sequence):
            raise LiteralError(f"expected a list, found {describe(node)}", "write [a, b, ...]")
        if isinstance(type_, ArrayOf) and len(node.items) != type_.length:
            message = f"the array's length is {type_.length}, but this list's is {len(node.items)}"
            raise LiteralError(message, "give every item")
        return _all([self._item(item, type_.item) for item in node.items])

    def _item(self, node: Node, type_: Type) -> Value | None:
        value = self._value(node, type_)
        if isinstance(value, str) and "\0" in value:
            message = "a string in a container cannot hold a NUL"
            self._diagnostics.error(node.position, message, "a RefString can")
            return None
        return value

    def _start_of_struct(self, type_: StructType) -> dict[str, Value]:
        """What each member is when a default leaves it out."""
        if type_ not in self._structs:
            self._structs[type_] = {
                field.name: self._zero(field.type) if field.default is None else field.default
                for field in type_.fields
            }
        return self._structs[type_]

    def _zero(self, type_: Type) -> Value:
        if isinstance(type_, StructType):
            return tuple(self._start_of_struct(type_).values())
        if isinstance(type_, ArrayOf):
            return (self._zero(type_.item),) * type_.length
        if isinstance(type_, EnumType) and type_.flags:
            return 0
        if isinstance(type_, EnumType):
            return next((value for value in type_.values if value.number == 0), type_.values[0])
        if type_ is Scalar.BOOL:
            return False
        return 0 if type_ in INTEGER_RANGES else 0.0


def _all(values: list[Value | None]) -> Value | None:
    converted = tuple(value for value in values if value is not None)
    return converted if len(converted) == len(values) else None


def _scalar(node: Node, type_: Scalar) -> Value:
    if not isinstance(node, Text) or node.blank:
        hint = "put the text in quotes" if type_ is Scalar.STRING else None
        raise LiteralError(f"expected a value of type {type_.value}, found {describe(node)}", hint)
    if type_ is Scalar.STRING:
        return node.value
    text = node.value.strip()
    if type_ is Scalar.BOOL:
        if text.lower() not in grammar.FLAG_WORDS:
            raise LiteralError(f"{quote(text)} is not a bool", "write true or false")
        return grammar.FLAG_WORDS[text.lower()]
    return parse_sized_integer(text, type_) if type_ in INTEGER_RANGES else parse_real(text, type_)
