"""Between Python's values and boxes. All of this happens inside `Native.call`."""

from __future__ import annotations

import ctypes
import enum
import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .errors import RefusedError
from .native import Address
from .objects import Object, by_name
from .tables import Field, Item, Kind, Shape

if TYPE_CHECKING:
    from .runtime import Runtime

_INT64 = range(-(2**63), 2**63)


class Struct:
    """What every struct's class derives from."""

    __slots__ = ()


class Converter:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._c = runtime.c

    # To C

    def box(self, value: Any, item: Item) -> Address | None:
        """One item. It is C that finds out whether the box fits."""
        c = self._c
        if value is None:
            return None
        if isinstance(value, Object):
            return self._runtime.unwrap(value)
        if isinstance(value, enum.Enum | Struct) and not isinstance(value, int | str):
            if type(value) is not self._runtime.classes.of_value(item):
                raise self._refusal(value, item)
            value = value.value if isinstance(value, enum.Enum) else vars(value)
        if isinstance(value, bool):
            return c.check(c.ref__box_bool(value))
        if isinstance(value, numbers.Integral):
            return self._box_integer(int(value), item)
        if isinstance(value, numbers.Real):
            return c.check(c.ref__box_real(float(value)))
        if isinstance(value, str | bytes | bytearray | memoryview):
            data = (
                value.encode(errors="surrogateescape") if isinstance(value, str) else bytes(value)
            )
            return c.check(c.ref__box_text(data, len(data), isinstance(value, str)))
        if isinstance(value, Mapping) and item.kind is Kind.STRUCT:
            return self._box_members(value, item)
        if callable(value) and item.cls and self._class(item).is_callback:
            return self._runtime.callbacks.create(self._class(item), value)
        raise self._refusal(value, item)

    def _class(self, item: Item) -> Any:
        return self._runtime.classes.of(item.cls).ref__class

    def _refusal(self, value: object, item: Item) -> RefusedError:
        wanted = self._class(item).name if item.cls else item.name
        return RefusedError(f"expected {wanted}, not {type(value).__name__}")

    def _box_integer(self, number: int, item: Item) -> Address | None:
        """No box holds an integer beyond int64, so it goes as digits, or as the same real."""
        if number in _INT64:
            return self._c.check(self._c.ref__box_integer(number))
        if item.name == "uint64" and 0 < number < 2**64:
            return self.box(str(number), item)
        real = ctypes.c_float if item.size == ctypes.sizeof(ctypes.c_float) else ctypes.c_double
        if item.kind is Kind.REAL and number.bit_length() < 1024 and real(number).value == number:
            return self.box(float(number), item)
        raise RefusedError(f"an integer of {number.bit_length()} bits does not fit {item.name}")

    def _box_members(self, given: Mapping[str, Any], item: Item) -> Address:
        members = {member.name: member for member in item.members}
        for name in given.keys() - members.keys():
            raise RefusedError(f"{item.name} has no member {name}")
        boxes = [self.box_field(value, members[name]) for name, value in given.items()]
        return self._c.container(boxes, list(given))

    def box_field(self, value: Any, field: Field) -> Address | None:
        """All of a field's items."""
        c = self._c
        if not field.is_container:
            return self.box(value, field.item)
        if field.shape is Shape.MAP:
            pairs = value.items() if isinstance(value, Mapping) else value
            boxed = [[self.box(key, field.key), self.box(each, field.item)] for key, each in pairs]
            return c.container([c.container(pair) for pair in boxed])
        if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
            raise RefusedError(f"{field.name}: expected its items, not {type(value).__name__}")
        return c.container([self.box(each, field.item) for each in value])

    def box_arguments(
        self, title: str, taken: Sequence[Field], arguments: Sequence[Any], named: Mapping[str, Any]
    ) -> Address:
        """An optional may be left out."""
        absent = {each.name: None for each in taken if each.shape is Shape.OPTIONAL}
        given = absent | by_name(title, taken, arguments, named)
        if given.keys() != {parameter.name for parameter in taken}:
            names = ", ".join(parameter.name for parameter in taken)
            raise RefusedError(f"{title} takes ({names}), not ({', '.join(given)})")
        return self._c.container([self.box(given[each.name], each.item) for each in taken])

    # From C

    def unbox(self, box: Address, item: Item) -> Any:
        """One item."""
        c, classes = self._c, self._runtime.classes
        box_class = classes.of(c.ref_class_of(box)).ref__class.name
        if box_class == "RefNull":
            return None
        match item.kind:
            case Kind.OBJECT | Kind.WEAK:
                return self._runtime.wrap(box)
            case Kind.BOOL:
                return bool(c.ref__unbox_integer(box))
            case Kind.REAL:
                return c.ref__unbox_real(box)
            case Kind.BYTES:
                return c.text_in(box)
            case Kind.STRING:
                return c.text_in(box).decode(errors="surrogateescape")
            case Kind.STRUCT:
                struct = object.__new__(classes.of_value(item))
                vars(struct).update(self.unbox_members(box, item))
                return struct
        parts = c.boxes_in(box) if item.kind is Kind.FLAGS else [box]
        number = sum(self._unbox_number(part, item) for part in parts)
        is_named = item.kind is Kind.FLAGS or number in item.values.values()
        return classes.of_value(item)(number) if is_named else number

    def _unbox_number(self, box: Address, item: Item) -> int:
        """A string is an enum's text, a flag's, or the digits of a large uint64."""
        if self._runtime.classes.of(self._c.ref_class_of(box)).ref__class.name == "RefInteger":
            return int(self._c.ref__unbox_integer(box))
        text = self._c.text_in(box).decode()
        return item.values[text] if item.values else int(text)

    def unbox_all(self, container: Address, item: Item) -> list[Any]:
        return [self.unbox(box, item) for box in self._c.boxes_in(container)]

    def unbox_members(self, container: Address, item: Item) -> dict[str, Any]:
        """A struct's array becomes a tuple."""
        return {
            member.name: tuple(self.unbox_all(box, member.item))
            if member.is_container
            else self.unbox(box, member.item)
            for member, box in zip(item.members, self._c.boxes_in(container), strict=True)
        }
