"""One item in C: a single field's value, or an element, key or value of a container."""

from functools import cache
from typing import NamedTuple

from ..model import (
    AnyObject,
    EnumType,
    ExternType,
    ObjectType,
    OptionalOf,
    Scalar,
    StructType,
    Type,
    WeakOf,
)
from . import names


class Item(NamedTuple):
    """C types end in a space or a star, ready for a name."""

    type: str  # as accessors take and give it
    stored: str
    descriptor: str  # the address of its Ref__Type
    zero: str  # what a missing item reads as
    reader: str = "*{}"  # turns the address of a stored item into the item
    plain: bool = False  # copied bit for bit, with nothing to release
    strong: bool = False  # a counted reference
    weak: bool = False
    compared: bool = True
    cls: str | None = None  # the address of an object's declared class, unless that is `Ref`

    @property
    def slot(self) -> str:
        """The type of a read-only pointer to a stored item."""
        return f"{self.stored}const *" if self.stored.endswith("*") else f"const {self.stored}*"

    @property
    def addressable(self) -> bool:
        """Whether users can be given a pointer to stored items."""
        return self.plain or self.strong

    def read(self, address: str) -> str:
        return self.reader.format(address)


def descriptor_name(declaration: EnumType | StructType | ExternType) -> str:
    if isinstance(declaration, ExternType):  # refgen declares no C type for it, so names can repeat
        return f"ref__extern_{names.module_stem(declaration.module)}_{declaration.name}"
    return f"ref__type_{names.type_name(declaration)}"


def is_managed(extern: ExternType) -> bool:
    """Whether it is a pointer that the user's functions copy or free."""
    return bool(extern.copy or extern.free)


def _scalar(scalar: Scalar) -> Item:
    descriptor = f"&ref__{scalar.value}_type"
    if scalar is Scalar.STRING:
        return Item("const char *", "Ref__Text ", descriptor, "NULL", "ref__text_data({})")
    if scalar is Scalar.BYTES:
        zero = "REF__ZERO(RefBytes)"
        return Item("RefBytes ", "Ref__Text ", descriptor, zero, "ref__text_bytes({})")
    spelling = f"{scalar.value}_t " if "int" in scalar.value else f"{scalar.value} "
    return Item(
        spelling, spelling, descriptor, "false" if scalar is Scalar.BOOL else "0", plain=True
    )


def _object(target: ObjectType | AnyObject, descriptor: str) -> Item:
    if isinstance(target, AnyObject):
        return Item("Ref *", "Ref *", descriptor, "NULL", strong=True)
    pointer = f"{names.type_name(target)} *"
    cls = f"&{names.class_object(target)}"
    return Item(pointer, pointer, descriptor, "NULL", strong=True, cls=cls)


def _weak(target: ObjectType | AnyObject) -> Item:
    item = _object(target, "&ref__weak_type")
    reader = f"({item.type})ref_weak_get({{}})" if item.cls else "ref_weak_get({})"
    return item._replace(stored="RefWeak ", reader=reader, strong=False, weak=True, compared=False)


def _extern(extern: ExternType) -> Item:
    spelling = names.declarator(extern.spelling)
    managed = is_managed(extern)
    zero = "NULL" if managed or spelling.endswith("*") else f"REF__ZERO({extern.spelling})"
    descriptor = f"&{descriptor_name(extern)}"
    return Item(spelling, spelling, descriptor, zero, plain=not managed, compared=False)


@cache
def item_of(type_: Type) -> Item:
    """For any type but a container. An optional value's presence is its field's business."""
    if isinstance(type_, Scalar):
        return _scalar(type_)
    if isinstance(type_, ObjectType | AnyObject):
        return _object(type_, "&ref__object_type")
    if isinstance(type_, WeakOf):
        return _weak(type_.item)
    if isinstance(type_, OptionalOf):
        item = item_of(type_.item)
        return item._replace(descriptor="&ref__optional_type") if item.strong else item
    if isinstance(type_, ExternType):
        return _extern(type_)
    assert isinstance(type_, EnumType | StructType)
    name = names.type_name(type_)
    descriptor = f"&{descriptor_name(type_)}"
    return Item(f"{name} ", f"{name} ", descriptor, f"REF__ZERO({name})", plain=True)
