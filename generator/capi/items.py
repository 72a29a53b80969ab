"""One item in C: a single field's value, or an element, key or value of a container."""

from functools import cache
from typing import NamedTuple, assert_never

from ..model import (
    AnyObject,
    Container,
    EnumType,
    ExternType,
    Form,
    Nothing,
    ObjectType,
    OptionalOf,
    Scalar,
    StructType,
    Type,
    WeakOf,
)
from . import names
from .functions import VOID, Ownership, Parameter, Result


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
    target: str | None = None  # the name of an object's declared type
    braced: bool = False  # its values may be written as compound literals

    @property
    def slot(self) -> str:
        """The type of a read-only pointer to a stored item."""
        return f"{self.stored}const *" if self.stored.endswith("*") else f"const {self.stored}*"

    @property
    def is_text(self) -> bool:
        return self.stored == "Ref__Text "

    @property
    def addressable(self) -> bool:
        """Whether users can be given a pointer to stored items."""
        return self.plain or self.strong

    @property
    def result(self) -> Result:
        ownership = Ownership.VALUE if self.plain else Ownership.BORROWED
        return Result(self.type, ownership, is_object=self.target is not None)

    def parameter(self, name: str) -> Parameter:
        return Parameter(self.type, name, "", self.target, self.braced)

    def read(self, address: str) -> str:
        return self.reader.format(address)


def descriptor_name(declaration: EnumType | StructType | ExternType) -> str:
    if isinstance(declaration, ExternType):  # refgen declares no C type for it, so names can repeat
        return f"ref__extern_{names.module_stem(declaration.module)}_{declaration.name}"
    return f"ref__type_{names.type_name(declaration)}"


def key_descriptor_name(type_: ObjectType) -> str:
    """An immutable type has a descriptor for the maps and sets that match it by value."""
    return f"ref__by_value_{names.type_name(type_)}"


def is_managed(extern: ExternType) -> bool:
    """Whether it is a pointer that the user's functions copy or free."""
    return bool(extern.copy or extern.free)


def _scalar(scalar: Scalar) -> Item:
    descriptor = f"&ref__{scalar.value}_type"
    if scalar is Scalar.STRING:
        return Item("const char *", "Ref__Text ", descriptor, "NULL", "ref__text_data({})")
    if scalar is Scalar.BYTES:
        zero = "REF__ZERO(RefBytes)"
        return Item("RefBytes ", "Ref__Text ", descriptor, zero, "ref__text_bytes({})", braced=True)
    spelling = f"{scalar.value}_t " if "int" in scalar.value else f"{scalar.value} "
    return Item(
        spelling, spelling, descriptor, "false" if scalar is Scalar.BOOL else "0", plain=True
    )


def _object(target: ObjectType | AnyObject, descriptor: str) -> Item:
    if isinstance(target, AnyObject):
        return Item("Ref *", "Ref *", descriptor, "NULL", strong=True, target="Ref")
    name = names.type_name(target)
    pointer = f"{name} *"
    cls = f"&{names.class_object(target)}"
    compared = target.form is not Form.CALLBACK
    return Item(
        pointer, pointer, descriptor, "NULL", strong=True, cls=cls, target=name, compared=compared
    )


def _weak(target: ObjectType | AnyObject) -> Item:
    item = _object(target, "&ref__weak_type")
    reader = f"({item.type})ref_weak_get({{}})" if item.cls else "ref_weak_get({})"
    return item._replace(stored="RefWeak ", reader=reader, strong=False, weak=True, compared=False)


def _extern(extern: ExternType) -> Item:
    spelling = names.declarator(extern.spelling)
    managed = is_managed(extern)
    zero = "NULL" if managed or spelling.endswith("*") else f"REF__ZERO({extern.spelling})"
    descriptor = f"&{descriptor_name(extern)}"
    return Item(
        spelling,
        spelling,
        descriptor,
        zero,
        plain=not managed,
        compared=False,
        braced=zero != "NULL",
    )


def _plain(declaration: EnumType | StructType) -> Item:
    name = names.type_name(declaration)
    descriptor = f"&{descriptor_name(declaration)}"
    braced = isinstance(declaration, StructType)
    return Item(f"{name} ", f"{name} ", descriptor, f"REF__ZERO({name})", plain=True, braced=braced)


@cache
def item_of(type_: Type) -> Item:
    """For any type but a container. An optional value's presence is its field's business."""
    assert not isinstance(type_, Container)
    match type_:
        case Scalar():
            return _scalar(type_)
        case ObjectType() | AnyObject():
            return _object(type_, "&ref__object_type")
        case WeakOf():
            return _weak(type_.item)
        case OptionalOf():
            item = item_of(type_.item)
            return item._replace(descriptor="&ref__optional_type") if item.strong else item
        case ExternType():
            return _extern(type_)
        case EnumType() | StructType():
            return _plain(type_)
        case Nothing():
            return Item(VOID.type, VOID.type, "&ref__nothing_type", "", plain=True)
        case _:
            assert_never(type_)


def key_of(type_: Type) -> Item:
    """For a map's key or a set's member."""
    if isinstance(type_, ObjectType) and type_.immutable:
        return item_of(type_)._replace(descriptor=f"&{key_descriptor_name(type_)}")
    return item_of(type_)
