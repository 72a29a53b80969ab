"""What a library says of its modules. runtime/ref/addons/reflect/describe.c writes it."""

from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import Any

from .native import Address

# These two repeat RefKind and RefShape.
Kind = enum.IntEnum(
    "Kind", "NOTHING BOOL INTEGER REAL ENUM FLAGS STRING BYTES STRUCT OBJECT WEAK EXTERN", start=0
)
Shape = enum.IntEnum("Shape", "SINGLE OPTIONAL LIST ARRAY SET MAP CASE SIGNAL", start=0)


@dataclass(frozen=True)
class Item:
    """The type of a field's items, or of its keys."""

    name: str
    address: Address
    kind: Kind
    size: int
    cls: Address  # of an object; 0 for `Ref`
    members: list[Field]
    values: dict[str, int]

    @classmethod
    def read(cls, said: dict[str, Any]) -> Item:
        members = [Field.read(each) for each in said["fields"]]
        start = said["name"], said["address"], Kind(said["kind"]), said["size"]
        return cls(*start, said["class"], members, said["values"])


@dataclass(frozen=True)
class Field:
    """A field, a case, a struct's member, a parameter or a result."""

    name: str
    address: Address
    shape: Shape
    is_required: bool
    is_readonly: bool
    item: Item
    key: Item  # of a map; otherwise the item again

    @classmethod
    def read(cls, said: dict[str, Any]) -> Field:
        start = said["name"], said["address"], Shape(said["shape"])
        types = Item.read(said["item"]), Item.read(said.get("key", said["item"]))
        return cls(*start, bool(said["required"]), bool(said["readonly"]), *types)

    @property
    def is_container(self) -> bool:
        return self.shape not in {Shape.SINGLE, Shape.OPTIONAL, Shape.CASE}


@dataclass(frozen=True)
class Method:
    name: str
    parameters: list[Field]
    result: Field | None

    @classmethod
    def read(cls, said: dict[str, Any]) -> Method:
        result = Field.read(said["result"]) if "result" in said else None
        return cls(said["name"], [Field.read(each) for each in said["fields"]], result)


@dataclass(frozen=True)
class Class:
    name: str
    address: Address
    module: str
    bases: list[Address]  # its parent, if any, and its interfaces
    fields: list[Field]  # its own, like the methods
    methods: list[Method]
    is_immutable: bool
    is_wrapper: bool
    is_callback: bool

    @classmethod
    def read(cls, said: dict[str, Any], module: str) -> Class:
        return cls(
            said["name"],
            said["address"],
            module,
            [base for base in said["bases"] if base],
            [Field.read(each) for each in said["fields"]],
            [Method.read(each) for each in said["methods"]],
            *(bool(said[flag]) for flag in ("immutable", "wrapper", "callback")),
        )
