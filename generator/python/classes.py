"""Makes a Python class for each object type, enum and struct of a runtime."""

from __future__ import annotations

import dataclasses
import enum
from typing import TYPE_CHECKING, Any

from .containers import VIEWS, assign
from .errors import RefusedError
from .native import Address
from .objects import Object, by_name, hash_of
from .tables import Class, Field, Item, Kind, Method, Shape
from .values import Struct

if TYPE_CHECKING:
    from .runtime import Runtime


@dataclasses.dataclass
class Notes:
    """What a schema says of one type, and the tables do not."""

    doc: str = ""
    member_docs: dict[str, str] = dataclasses.field(default_factory=dict)
    value_names: dict[str, str] = dataclasses.field(default_factory=dict)  # by their texts


class Classes:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._described: dict[Address, Class] = {}
        self._objects: dict[Address, type[Object]] = {}
        self._values: dict[Address, Any] = {}
        self.notes: dict[str, Notes] = {}  # by C name
        self.modules: dict[str, dict[str, type]] = {}  # each one's classes, by C name

    def refresh(self) -> None:
        """Takes in the modules that have been loaded since the last time."""
        for module in self._runtime.describe():
            found = self.modules.setdefault(module["name"], {})
            for said in module["classes"]:
                self._described[said["address"]] = Class.read(said, module["name"])
            for said in module["enums"]:
                found[said["name"]] = self._enum(Item.read(said), module["name"])
        for address in self._described:
            self.of(address)

    def of(self, address: Address) -> type[Object]:
        if address not in self._described:
            self.refresh()
        if address not in self._objects:
            self._objects[address] = self._object_class(self._described[address])
        return self._objects[address]

    def of_value(self, item: Item) -> Any:
        """The class of an enum or a struct. None for any other item."""
        return self._values.get(item.address)

    def _enum(self, item: Item, module: str) -> Any:
        if item.address not in self._values:
            notes = self.notes.get(item.name, Notes())
            values = {notes.value_names.get(text, text): n for text, n in item.values.items()}
            base: Any = enum.Flag if item.kind is Kind.FLAGS else enum.Enum
            made = base(item.name, values, module=module, boundary=enum.KEEP)
            made.__doc__ = notes.doc
            self._values[item.address] = made
        return self._values[item.address]

    def _add_structs(self, fields: list[Field], module: str) -> None:
        """A module does not list its structs, so they are found in the fields that hold them."""
        for field in fields:
            item = field.item
            if item.kind is Kind.STRUCT and item.address not in self._values:
                self._add_structs(item.members, module)
                self._values[item.address] = self.modules[module][item.name] = self._struct(field)
                self._values[item.address].__module__ = module

    def _struct(self, holder: Field) -> type:
        runtime, item = self._runtime, holder.item

        def initialise(struct: Struct, /, *arguments: Any, **members: Any) -> None:
            """C fills in the defaults, and rounds as it would in storing the struct."""
            c = runtime.c
            with c.call():
                box = runtime.values.box(by_name(item.name, item.members, arguments, members), item)
                box = c.check(c.ref__convert(None, holder.address, box, False))
                vars(struct).update(runtime.values.unbox_members(box, item))

        doc = self.notes.get(item.name, Notes()).doc or item.name
        namespace = {
            "__annotations__": dict.fromkeys((member.name for member in item.members), Any),
            "__init__": initialise,
            "__doc__": doc,
        }
        return dataclasses.dataclass(frozen=True, init=False)(type(item.name, (Struct,), namespace))

    def _object_class(self, described: Class) -> type[Object]:
        supers = [self.of(base) for base in described.bases]
        bases = [a for a in supers if not any(a is not b and issubclass(b, a) for b in supers)]
        inherited = supers[0].ref__fields if supers else {}
        notes = self.notes.get(described.name, Notes())
        namespace: dict[str, Any] = {
            "__slots__": (),
            "__doc__": notes.doc,
            "__module__": described.module,
            "__hash__": hash_of if described.is_immutable else None,
            "ref__runtime": self._runtime,
            "ref__class": described,
            "ref__fields": inherited | {field.name: field for field in described.fields},
        }
        if any(field.shape is Shape.CASE for field in described.fields):
            namespace["case"] = property(_case_of, doc="The name of the case that it has.")
        if described.is_wrapper and described.fields[0].is_container:
            namespace |= _container_methods(VIEWS[described.fields[0].shape])
        self._add_structs(described.fields, described.module)
        for field in described.fields:
            namespace[field.name] = _property(field, notes.member_docs.get(field.name))
        for method in described.methods:
            self._add_structs(
                [*method.parameters, *filter(None, [method.result])], described.module
            )
            namespace[method.name] = _function(method, notes.member_docs.get(method.name))
        if described.is_callback:
            namespace["__call__"] = namespace["call"]
        made = type(described.name, tuple(bases) or (Object,), namespace)
        self.modules[described.module][described.name] = made
        return made


def _case_of(union: Object) -> str:
    runtime = union.ref__runtime
    with runtime.c.call():
        address, cases = runtime.unwrap(union), union.ref__fields.values()
        return next(
            each.name for each in cases if runtime.c.ref__count_items(address, each.address)
        )


def _container_methods(view: type) -> dict[str, Any]:
    """A wrapped container's methods leave out `value`, as its functions do in C."""

    def forward(name: str) -> Any:
        return lambda owner, /, *arguments, **named: getattr(owner.value, name)(*arguments, **named)

    operators = {"__len__", "__iter__", "__contains__", "__getitem__", "__setitem__", "__delitem__"}
    return {name: forward(name) for name in dir(view) if name in operators or name[0] != "_"}


def _property(field: Field, doc: str | None) -> property:
    def get(owner: Object) -> Any:
        if field.is_container:
            return VIEWS[field.shape](owner, field)
        runtime = owner.ref__runtime
        with runtime.c.call():
            try:
                box = runtime.c.check(runtime.c.ref_get(runtime.unwrap(owner), field.name.encode()))
            except RefusedError as error:  # another case of a union, or an extern
                raise AttributeError(*error.args) from None
            return runtime.values.unbox(box, field.item)

    def set_(owner: Object, value: Any) -> None:
        assign(owner, field, value)

    return property(get, None if field.is_readonly else set_, doc=doc)


def _function(method: Method, doc: str | None) -> Any:
    def call(owner: Object, /, *arguments: Any, **named: Any) -> Any:
        runtime = owner.ref__runtime
        c = runtime.c
        with c.call():
            boxes = runtime.values.box_arguments(method.name, method.parameters, arguments, named)
            result = c.check(c.ref_call(runtime.unwrap(owner), method.name.encode(), boxes))
            return runtime.values.unbox(result, method.result.item) if method.result else None

    call.__name__ = call.__qualname__ = method.name
    call.__doc__ = doc
    return call
