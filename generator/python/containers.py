"""Live views of an object's lists, arrays, maps, sets and signals."""

from __future__ import annotations

import enum
import operator
from collections.abc import (
    Callable,
    Iterable,
    Iterator,
    MutableMapping,
    MutableSequence,
    MutableSet,
    Sequence,
)
from collections.abc import Set as AbstractSet
from typing import Any, ClassVar

from .errors import RefusedError
from .native import Address
from .objects import Object
from .tables import Field, Item, Kind, Shape

# This repeats Ref__Edit.
_Edit = enum.IntEnum("_Edit", "SET INSERT REMOVE", start=0)


def assign(owner: Object, field: Field, value: Any) -> None:
    """Gives a whole field a value, in one step or not at all."""
    runtime = owner.ref__runtime
    with runtime.c.call():
        box = runtime.values.box_field(value, field)
        runtime.c.check(runtime.c.ref_set(runtime.unwrap(owner), field.name.encode(), box))


class View:
    """It keeps its owner alive, and has no items of its own."""

    __slots__ = ("_c", "_field", "_owner", "_values")

    def __init__(self, owner: Object, field: Field) -> None:
        self._owner, self._field = owner, field
        self._c, self._values = owner.ref__runtime.c, owner.ref__runtime.values

    def __len__(self) -> int:
        with self._c.call():
            return int(self._c.ref__count_items(*self._target))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._snapshot())

    def __contains__(self, value: object) -> bool:
        return self._find(value) >= 0

    def __reduce_ex__(self, _protocol: object) -> Any:
        """So a copy of a view is one of Python's own containers."""
        plain = self._plain()
        return type(plain), (plain,)

    def __repr__(self) -> str:
        return repr(self._plain())

    def clear(self) -> None:
        assign(self._owner, self._field, [])

    def _plain(self) -> Any:
        return self._snapshot()

    @property
    def _target(self) -> tuple[Address, Address]:
        return self._owner.ref__runtime.unwrap(self._owner), self._field.address

    def _snapshot(self) -> list[Any]:
        """The items as they are now or, for a map, the keys."""
        c, field = self._c, self._field
        with c.call():
            if field.shape is Shape.MAP:
                return self._values.unbox_all(c.check(c.ref__get_keys(*self._target)), field.key)
            box = c.check(c.ref_get(self._target[0], field.name.encode()))
            return self._values.unbox_all(box, field.item)

    def _find(self, value: object) -> int:
        """What does not fit is not there, unless it is an object of another runtime."""
        with self._c.call():
            try:
                box = self._values.box(value, self._field.key)
            except RefusedError:
                if isinstance(value, Object):
                    raise
                return -1
            return int(self._c.ref__find_item(*self._target, box))

    def _locate(self, where: Any) -> Address | None:
        """A key or a member, or else an index."""
        if self._field.shape in {Shape.MAP, Shape.SET}:
            return self._values.box(where, self._field.key)
        return self._c.check(self._c.ref__box_integer(where))

    def _get(self, where: Any) -> Any:
        with self._c.call():
            box = self._c.check(self._c.ref__get_item(*self._target, self._locate(where)))
            return self._values.unbox(box, self._field.item)

    def _edit(self, edit: _Edit, where: Any, value: Any = None) -> None:
        with self._c.call():
            box = self._values.box(value, self._field.item)
            self._c.check(self._c.ref__edit_item(*self._target, edit, self._locate(where), box))

    def _check_all(self, values: Iterable[Any], item: Item) -> None:
        """Goes before a series of edits, so that a wrong value stops it before it starts."""
        is_key = item is self._field.key and self._field.shape is Shape.MAP
        with self._c.call():
            for value in values:
                box = self._values.box(value, item)
                self._c.check(self._c.ref__convert(*self._target, box, is_key))


class ListView(View, MutableSequence[Any]):
    __slots__ = ()
    __hash__: ClassVar[Any] = None

    def _index(self, index: Any) -> int:
        count, number = len(self), operator.index(index)
        if not -count <= number < count:
            raise IndexError(f"{self._field.name} has no item {number}, as its count is {count}")
        return number % count

    def _rebuild(self, change: Callable[[list[Any]], object]) -> None:
        items = self._snapshot()
        change(items)
        assign(self._owner, self._field, items)

    def _matches(self, value: Any) -> list[bool]:
        """Objects match by identity, and values as the list would have stored them."""
        first = self._find(value)
        items = self._snapshot() if first >= 0 else []
        same = operator.is_ if self._field.item.kind in {Kind.OBJECT, Kind.WEAK} else operator.eq
        return [item is items[first] or same(item, items[first]) for item in items]

    def __getitem__(self, index: Any) -> Any:
        return (
            self._snapshot()[index] if isinstance(index, slice) else self._get(self._index(index))
        )

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            self._rebuild(lambda items: operator.setitem(items, index, value))
        else:
            self._edit(_Edit.SET, self._index(index), value)

    def __delitem__(self, index: Any) -> None:
        if isinstance(index, slice):
            self._rebuild(lambda items: operator.delitem(items, index))
        else:
            self._edit(_Edit.REMOVE, self._index(index))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | ListView) and list(self) == list(other)

    def insert(self, index: int, value: Any) -> None:
        self._edit(_Edit.INSERT, slice(index, None).indices(len(self))[0], value)

    def extend(self, values: Iterable[Any]) -> None:
        added = list(values)
        self._check_all(added, self._field.item)
        super().extend(added)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        if not start and stop is None and (first := self._find(value)) >= 0:
            return first
        matches = self._matches(value)
        for index in range(len(matches))[start:stop]:
            if matches[index]:
                return index
        raise ValueError(f"{self._field.name} has no such item")

    def count(self, value: Any) -> int:
        return sum(self._matches(value))

    def sort(self, *, key: Callable[[Any], Any] | None = None, reverse: bool = False) -> None:
        self._rebuild(lambda items: items.sort(key=key, reverse=reverse))


class MapView(View, MutableMapping[Any, Any]):
    __slots__ = ()

    def _plain(self) -> Any:
        return dict(self)

    def _present(self, key: Any) -> Any:
        if key not in self:
            raise KeyError(key)
        return key

    def __getitem__(self, key: Any) -> Any:
        return self._get(self._present(key))

    def __setitem__(self, key: Any, value: Any) -> None:
        self._edit(_Edit.SET, key, value)

    def __delitem__(self, key: Any) -> None:
        self._edit(_Edit.REMOVE, self._present(key))

    def update(self, other: Any = (), /, **named: Any) -> None:
        added = dict(other, **named)
        self._check_all(added.keys(), self._field.key)
        self._check_all(added.values(), self._field.item)
        super().update(added)


class _ByIdentity(AbstractSet[Any]):
    """What an operator on sets returns if the members are objects that do not hash."""

    def __init__(self, members: Iterable[Any]) -> None:
        self._members = {id(each): each for each in members}

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._members.values())

    def __contains__(self, member: object) -> bool:
        return id(member) in self._members

    def __repr__(self) -> str:
        return repr(list(self))


class SetView(View, MutableSet[Any]):
    __slots__ = ()

    def _from_iterable(self, members: Iterable[Any]) -> AbstractSet[Any]:  # type: ignore[override]
        item = self._field.item
        classes = self._owner.ref__runtime.classes
        is_by_value = item.cls and classes.of(item.cls).ref__class.is_immutable
        return (
            _ByIdentity(members) if item.kind is Kind.OBJECT and not is_by_value else set(members)
        )

    def add(self, value: Any) -> None:
        self._edit(_Edit.SET, value, value)

    def discard(self, value: Any) -> None:
        if value in self:
            self._edit(_Edit.REMOVE, value)

    def __ior__(self, members: Any) -> Any:  # type: ignore[misc]
        added: Any = list(members)
        self._check_all(added, self._field.item)
        return super().__ior__(added)

    def __ixor__(self, members: Any) -> Any:  # type: ignore[misc]
        toggled: Any = list(members)
        self._check_all(toggled, self._field.item)
        return super().__ixor__(toggled)


class SignalView(View):
    __slots__ = ()

    def __contains__(self, listener: object) -> bool:
        return bool(self._positions(listener))

    def _positions(self, listener: object) -> Sequence[int]:
        callbacks = self._owner.ref__runtime.callbacks
        return [
            index
            for index, each in enumerate(self)
            if each is listener or callbacks.function_of(each) == listener
        ]

    def connect(self, listener: Any) -> Any:
        """Takes a function or a callback, and returns it, so it can be a decorator."""
        self._edit(_Edit.SET, len(self), listener)
        return listener

    def disconnect(self, listener: Any) -> None:
        positions = self._positions(listener)
        if not positions:
            raise RefusedError(f"{self._field.name} has no such listener")
        self._edit(_Edit.REMOVE, positions[0])

    def clear(self) -> None:
        """Unlike an assignment, this may be done during an emit."""
        for index in reversed(range(len(self))):
            self._edit(_Edit.REMOVE, index)

    def emit(self, /, *arguments: Any, **named: Any) -> None:
        field = self._field
        [method] = self._owner.ref__runtime.classes.of(field.item.cls).ref__class.methods
        with self._c.call():
            boxes = self._values.box_arguments(field.name, method.parameters, arguments, named)
            self._c.check(self._c.ref__emit_boxes(*self._target, boxes))


VIEWS: dict[Shape, type[View]] = {
    Shape.LIST: ListView,
    Shape.ARRAY: ListView,
    Shape.MAP: MapView,
    Shape.SET: SetView,
    Shape.SIGNAL: SignalView,
}
