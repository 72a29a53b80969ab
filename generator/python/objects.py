"""What every object type's class has in common."""

from __future__ import annotations

import reprlib
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from .errors import RefusedError
from .tables import Class, Field, Kind, Shape

if TYPE_CHECKING:
    from .runtime import Runtime


class Handle(weakref.ref["Object"]):
    """A wrapper's hold on its object. It outlives the wrapper, to release the object."""

    __slots__ = ("address",)

    address: int  # 0 once the object is gone


class Object:
    """An object of any type. No schema's name can start as the private attributes do."""

    __slots__ = ("__weakref__", "ref__handle", "ref__keeps")
    __hash__: ClassVar[Any] = None  # an immutable type has `hash_of`

    ref__runtime: ClassVar[Runtime]
    ref__class: ClassVar[Class]
    ref__fields: ClassVar[dict[str, Field]] = {}  # inherited ones too

    ref__handle: Handle
    ref__keeps: object  # see cycles.py

    def __new__(cls, /, *arguments: Any, **fields: Any) -> Any:
        runtime, described = cls.ref__runtime, cls.ref__class
        c = runtime.c
        with c.call():
            if described.is_callback:
                return runtime.wrap(runtime.callbacks.create(described, *arguments, **fields))
            taken = [f for f in cls.ref__fields.values() if f.is_required or described.is_wrapper]
            given = by_name(cls.__name__, taken, arguments, fields)
            if unknown := sorted(given.keys() - cls.ref__fields.keys()):
                raise RefusedError(f"{cls.__name__} has no field {unknown[0]}")
            given = {
                name: value
                for name, value in given.items()
                if value is not None or not _starts_as_none(cls.ref__fields[name])
            }
            boxes = [runtime.values.box_field(given[name], cls.ref__fields[name]) for name in given]
            made = c.ref_create(described.address, c.container(boxes, list(given)))
            return runtime.wrap(c.check(made), cls)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Object):
            return NotImplemented
        runtime = self.ref__runtime
        with runtime.c.call():
            return bool(runtime.c.ref_equal(runtime.unwrap(self), runtime.unwrap(other)))

    def __copy__(self) -> Object:
        return _duplicate(self, self.ref__runtime.c.ref_copy)

    def __deepcopy__(self, _memo: object) -> Object:
        return _duplicate(self, self.ref__runtime.c.ref_clone)

    def __reduce_ex__(self, _protocol: object) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} lives in C, and cannot be pickled")

    @reprlib.recursive_repr()
    def __repr__(self) -> str:
        """Shows the values, and what a union or a wrapper holds. Other objects would never end."""
        if not self.ref__handle.address:
            return f"<destroyed {type(self).__name__}>"
        shown = [
            f"{name}={getattr(self, name)!r}"
            for name, field in self.ref__fields.items()
            if _is_shown(self, field)
        ]
        return f"{type(self).__name__}({', '.join(shown)})"


def _starts_as_none(field: Field) -> bool:
    """A None for such a field is not passed on, since a field of `Ref` would store its RefNull."""
    return field.shape is Shape.OPTIONAL and field.item.kind is Kind.OBJECT


def _is_shown(wrapper: Object, field: Field) -> bool:
    if field.item.kind is Kind.EXTERN:
        return False
    if field.shape is Shape.CASE:
        return hasattr(wrapper, field.name)
    is_value = not field.is_container and field.item.kind not in {Kind.OBJECT, Kind.WEAK}
    return is_value or wrapper.ref__class.is_wrapper


def _duplicate(wrapper: Object, function: Callable[[int], int | None]) -> Object:
    runtime = wrapper.ref__runtime
    with runtime.c.call():
        reason = f"the {type(wrapper).__name__} is not clonable, or a hook refused the copy"
        return runtime.wrap(runtime.c.check(function(runtime.unwrap(wrapper)), reason))


def hash_of(wrapper: Object) -> int:
    """`__hash__` for an immutable type."""
    runtime = wrapper.ref__runtime
    with runtime.c.call():
        return int(runtime.c.ref_hash(runtime.unwrap(wrapper)))


def by_name(
    title: str, taken: Sequence[Field], arguments: Sequence[Any], named: Mapping[str, Any]
) -> dict[str, Any]:
    """Joins the positional arguments of a call with its named ones."""
    if len(arguments) > len(taken):
        raise RefusedError(f"{title} takes {len(taken)} arguments, not {len(arguments)}")
    given = {field.name: value for field, value in zip(taken, arguments, strict=False)}
    if twice := sorted(given.keys() & named.keys()):
        raise RefusedError(f"{title} was given {twice[0]} twice")
    return {**given, **named}
