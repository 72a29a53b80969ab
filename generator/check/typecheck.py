"""Gives type expressions their meaning, and knows which types may stand where."""

from __future__ import annotations

from ..base import limits
from ..base.diagnostics import Diagnostics, listing, quote
from ..model import (
    AnyObject,
    ArrayOf,
    Container,
    EnumType,
    ExternType,
    Form,
    ListOf,
    MapOf,
    ObjectType,
    OptionalOf,
    Scalar,
    SetOf,
    SignalOf,
    StructType,
    Type,
    WeakOf,
    has_form,
)
from ..syntax import type_hints, typeexpr
from ..syntax.grammar import GENERICS
from ..syntax.nodes import Text
from ..syntax.typeexpr import Expression
from . import literals
from .scope import Scope

# `signal` is generic only before a `<`: a schema may have a type of that name.
RESERVED_GENERICS = GENERICS.keys() - {"signal"}

OBJECTS = (ObjectType, AnyObject)


def is_plain(type_: Type) -> bool:
    """Whether it is a number, a bool, an enum or a struct."""
    if isinstance(type_, Scalar):
        return type_ not in (Scalar.STRING, Scalar.BYTES)
    return isinstance(type_, EnumType | StructType)


def is_parameter(type_: Type) -> bool:
    """Whether a method can take or return it."""
    if isinstance(type_, OptionalOf):
        return isinstance(type_.item, OBJECTS) or type_.item is Scalar.STRING
    return not isinstance(type_, (WeakOf, Container))


def is_case(type_: Type) -> bool:
    """Whether a union can hold it, which is whether an optional can."""
    return not isinstance(type_, (OptionalOf, WeakOf, Container))


def _is_key(type_: Type) -> bool:
    if isinstance(type_, ObjectType):
        return type_.immutable
    return type_ in literals.INTEGER_RANGES or type_ is Scalar.STRING or isinstance(type_, EnumType)


def _is_element(type_: Type) -> bool:
    """Whether a list can hold it, or a map as a value."""
    if isinstance(type_, OptionalOf):
        return isinstance(type_.item, OBJECTS)
    return type_ is not Scalar.BYTES and not isinstance(type_, (ExternType, Container))


class _RefusalError(Exception):
    def __init__(self, culprit: Expression, message: str, hint: str | None) -> None:
        super().__init__(message)
        self.offset = culprit.offset
        self.hint = hint


class TypeChecker:
    def __init__(self, scope: Scope, diagnostics: Diagnostics) -> None:
        self._scope = scope
        self._diagnostics = diagnostics
        self._known: dict[str, Type] = {}

    def resolve(self, text: Text | None) -> Type | None:
        """The type that the text spells, or None after a mistake."""
        if text is None:
            return None
        type_ = self._known.get(text.value)
        if type_ is None:
            try:
                expression = typeexpr.parse(text.value)
            except typeexpr.ParseError as error:
                hint = type_hints.for_type(text.value) if self._diagnostics.wants_hints() else None
                hint = hint or "types look like int32, list<Node> or map<string, Node>"
                self._diagnostics.error(text.at(error.offset), str(error), hint)
                return None
            type_ = self._type(expression, text)
            if type_ is not None:
                self._known[text.value] = type_
        return type_

    def _type(self, expression: Expression, text: Text) -> Type | None:
        if not expression.arguments and expression.name not in RESERVED_GENERICS:
            return self._scope.find(expression.name, text.at(expression.offset))
        try:
            return self._generic(expression, text)
        except _RefusalError as refusal:
            self._diagnostics.error(text.at(refusal.offset), str(refusal), refusal.hint)
            return None

    def _generic(self, expression: Expression, text: Text) -> Type | None:
        self._check_arguments(expression)
        name, _, arguments = expression
        first = self._type(arguments[0], text)
        if name == "array":
            length = _length(arguments[1])
            return _array(first, arguments[0], length) if first else None
        if name == "map":
            item = self._type(arguments[1], text)
            return _map(first, item, expression) if first and item else None
        return _BUILDERS[name](first, arguments[0]) if first else None

    def _check_arguments(self, expression: Expression) -> None:
        name = expression.name
        if name not in GENERICS:
            hint = (
                type_hints.for_generic(name)
                or self._diagnostics.suggest(name, GENERICS)
                or f"only {listing(GENERICS)} take '<...>'"
            )
            raise _RefusalError(expression, f"unknown generic type {quote(name)}", hint)
        expected = GENERICS[name]
        if len(expression.arguments) != len(expected):
            count = "one argument" if len(expected) == 1 else "two arguments"
            hint = f"write {name}<{', '.join(expected)}>"
            if name == "array":
                hint += " for a fixed length, or list<T> for one that changes"
            raise _RefusalError(expression, f"'{name}' takes {count}", hint)


def _cannot_hold(holder: str, item: Type, written: Expression, rule: str) -> _RefusalError:
    if isinstance(item, Container) and holder != "an array":
        rule = f"wrap it: declare 'Items: {written}' under 'types', and write 'Items' here"
    return _RefusalError(written, f"{holder} cannot hold {quote(str(written))}", rule)


def _check_element(holder: str, item: Type, written: Expression) -> None:
    if not _is_element(item):
        name = "RefData" if item is Scalar.BYTES else "Item"
        declare = "" if item is Scalar.BYTES else f"declare 'Item: {written}' under 'types', and "
        raise _cannot_hold(holder, item, written, f"wrap it: {declare}write '{name}' here")


def _optional(item: Type, written: Expression) -> Type:
    if isinstance(item, SignalOf):
        message = f"an optional cannot hold {quote(str(written))}"
        raise _RefusalError(written, message, "a signal starts empty: write it alone")
    if not is_case(item):
        raise _cannot_hold("an optional", item, written, "it can be absent already: write it alone")
    return OptionalOf(item)


def _weak(item: Type, written: Expression) -> Type:
    if not isinstance(item, OBJECTS):
        hint = "name a type from 'types', or Ref"
        if isinstance(item, Container):
            hint = "put 'weak' inside the container, as in list<weak<Node>>"
        elif isinstance(item, OptionalOf | WeakOf):
            hint = "a weak reference can be NULL already: write weak<T>"
        raise _RefusalError(
            written, f"'weak' needs an object type, not {quote(str(written))}", hint
        )
    return WeakOf(item)


def _list(item: Type, written: Expression) -> Type:
    _check_element("a list", item, written)
    return ListOf(item)


def _set(item: Type, written: Expression) -> Type:
    if not _is_key(item) and not isinstance(item, OBJECTS):
        raise _cannot_hold("a set", item, written, "sets hold integers, enums, strings or objects")
    return SetOf(item)


def _map(key: Type, item: Type, written: Expression) -> Type:
    written_key, written_item = written.arguments
    if not _is_key(key):
        message = f"{quote(str(written_key))} cannot be a map's key"
        hint = "keys are integers, enums, strings, or objects of a type with 'immutable: true'"
        raise _RefusalError(written_key, message, hint)
    _check_element("a map", item, written_item)
    return MapOf(key, item)


def _array(item: Type, written: Expression, length: int) -> Type:
    if not is_plain(item):
        rule = "arrays hold numbers, bools, enums and structs; a list holds strings and objects too"
        if isinstance(item, ArrayOf):
            rule = "wrap the inner array in a struct, and make an array of those"
        elif isinstance(item, Container):
            rule = f"wrap it: declare 'Items: {written}' under 'types', and use list<Items>"
        raise _cannot_hold("an array", item, written, rule)
    return ArrayOf(item, length)


def _length(written: Expression) -> int:
    try:
        length = literals.parse_integer(str(written))
    except literals.LiteralError as error:
        raise _RefusalError(written, str(error), error.hint) from None
    if length < 1:
        raise _RefusalError(written, "an array's length must be at least 1", "a list can be empty")
    if length > limits.ARRAY_LENGTH:
        message = f"an array's length is above the limit of {limits.ARRAY_LENGTH:,}"
        raise _RefusalError(written, message, "use a list")
    return length


def _signal(item: Type, written: Expression) -> Type:
    if not isinstance(item, ObjectType) or not has_form(item, Form.CALLBACK):
        message = f"'signal' needs a callback, not {quote(str(written))}"
        raise _RefusalError(written, message, "declare one under 'callbacks', with its 'params'")
    if any(call.returns for call in item.methods):
        message = f"a signal's callback must return nothing, but {quote(item.name)} has 'returns'"
        raise _RefusalError(written, message, f"for results, call each of a list<{item.name}>")
    return SignalOf(item)


_BUILDERS = {"signal": _signal, "optional": _optional, "weak": _weak, "list": _list, "set": _set}
