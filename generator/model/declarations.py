"""Types, declarations and modules.

Declarations refer to each other in cycles, so the resolver creates them first and fills them in
afterwards; back ends only read them. They compare by identity, and type expressions by value.
"""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from ..base.diagnostics import Position

# A default or an example, converted by its declared type: a bool, an int, a float, a str, an
# EnumValue, or a tuple (every member of a struct in order; the items of a list or an array).
# Flags are an int.
Value: TypeAlias = "bool | int | float | str | EnumValue | tuple[Value, ...]"


class Scalar(enum.Enum):
    """The built-in types. Each value is the type's spelling in a schema."""

    BOOL = "bool"
    INT8 = "int8"
    INT16 = "int16"
    INT32 = "int32"
    INT64 = "int64"
    UINT8 = "uint8"
    UINT16 = "uint16"
    UINT32 = "uint32"
    UINT64 = "uint64"
    FLOAT = "float"
    DOUBLE = "double"
    STRING = "string"
    BYTES = "bytes"


class AnyObject(enum.Enum):
    """`Ref`: an object of any type."""

    REF = "Ref"


class Nothing(enum.Enum):
    """What an empty case of a union holds."""

    NOTHING = "nothing"


class Form(enum.Enum):
    """What sort of object type it is. Each value is what a message calls it."""

    RECORD = "type"
    WRAPPER = "wrapper"  # its one field is `value`
    UNION = "union"  # its fields are its cases
    INTERFACE = "interface"  # abstract, like all of its methods
    CALLBACK = "callback"  # its one method is `call`


class ClonePolicy(enum.Enum):
    DEEP = "deep"
    DETACH = "detach"
    LINK = "link"
    SHARE = "share"
    RESET = "reset"


class Hook(enum.Enum):
    INIT = "init"
    CLONE = "clone"
    DESTROY = "destroy"
    LOAD = "load"


@dataclass(frozen=True)
class OptionalOf:
    item: Type


@dataclass(frozen=True)
class WeakOf:
    item: ObjectType | AnyObject


@dataclass(frozen=True)
class ListOf:
    item: Type


@dataclass(frozen=True)
class ArrayOf:
    item: Type
    length: int


@dataclass(frozen=True)
class SetOf:
    item: Type


@dataclass(frozen=True)
class MapOf:
    key: Type
    item: Type


@dataclass(frozen=True)
class SignalOf:
    item: ObjectType  # a callback that returns nothing


@dataclass(eq=False, repr=False)
class Declaration:
    name: str  # as written, without the module's prefix
    module: Module
    position: Position
    doc: str = ""
    deprecated: str | None = None  # what to do instead, which may be empty


@dataclass(eq=False, repr=False)
class EnumValue:
    name: str  # in the schema, and in its C constant
    text: str  # at run time, and in JSON
    number: int  # unique in its enum: an int32, or for flags one bit of a uint32
    position: Position
    enum: EnumType
    doc: str = ""
    aliases: tuple[str, ...] = ()
    deprecated: str | None = None

    @property
    def advice(self) -> str | None:
        """Its own `deprecated`, or else its enum's."""
        return self.enum.deprecated if self.deprecated is None else self.deprecated


@dataclass(eq=False, repr=False)
class EnumType(Declaration):
    values: list[EnumValue] = field(default_factory=list)  # never empty
    flags: bool = False
    json_number: bool = False
    json_fallback: EnumValue | None = None


@dataclass(eq=False, repr=False)
class StructType(Declaration):
    fields: list[Field] = field(default_factory=list)  # never empty
    json_array: bool = False


@dataclass(eq=False, repr=False)
class ExternType(Declaration):
    spelling: str = ""  # the `c` key: words and stars, with single spaces
    include: str | None = None  # `texture.h` or `<stdio.h>`
    copy: str | None = None
    free: str | None = None
    positions: dict[str, Position] = field(default_factory=dict)  # of those four, by their keys


@dataclass(eq=False, repr=False, slots=True)
class Field:
    """A field of an object type, a case of a union, or a member of a struct."""

    name: str
    type: Type
    position: Position
    doc: str = ""
    default: Value | None = None
    example: Value | None = None
    clone: ClonePolicy = ClonePolicy.DEEP
    compare: bool = True
    readonly: bool = False
    is_case: bool = False
    inverse: Field | None = None  # a link back and the field that holds its object name each other
    meta: tuple[tuple[str, str], ...] = ()
    deprecated: str | None = None
    json_key: str = ""  # always set: the `key`, or the name after the file's `case`
    json_aliases: tuple[str, ...] = ()
    json_skip: bool = False
    json_required: bool = False  # a container whose key must be there
    json_omit_empty: bool = False  # after the file's `omit_empty`
    json_null: bool = False
    json_rest: bool = False

    @property
    def required(self) -> bool:
        """Whether `create` takes this field."""
        return self.default is None and not (self.is_case or isinstance(self.type, _START_EMPTY))

    @property
    def is_link_back(self) -> bool:
        """Whether it is a weak field that refgen keeps pointed at the object's holder."""
        return self.inverse is not None and isinstance(self.type, WeakOf)

    @property
    def has_link_back(self) -> bool:
        """Whether each object that it holds has a link back to it."""
        return self.inverse is not None and not self.is_link_back


@dataclass(eq=False, repr=False)
class Parameter:
    name: str
    type: Type
    position: Position


@dataclass(eq=False, repr=False)
class Method:
    """Parameters and results are never containers or weak, and optional only around a pointer."""

    name: str
    owner: ObjectType
    position: Position
    doc: str = ""
    parameters: list[Parameter] = field(default_factory=list)
    returns: Type | None = None
    abstract: bool = False
    const: bool = False
    deprecated: str | None = None
    implied_by: Method | None = None  # an interface's, if its owner has it only for that reason

    @property
    def signature(self) -> tuple[object, ...]:
        return (self.const, self.returns, *(parameter.type for parameter in self.parameters))


@dataclass(eq=False, repr=False)
class ObjectType(Declaration):
    parent: ObjectType | None = None
    form: Form = Form.RECORD
    abstract: bool = False
    clonable: bool = True  # after inheritance, like the next
    immutable: bool = False
    fields: list[Field] = field(default_factory=list)  # its own, like the next three
    methods: list[Method] = field(default_factory=list)
    overrides: list[Method] = field(default_factory=list)  # methods that ancestors declare
    # Each interface that it is the first of its lineage to implement, with the methods that serve.
    interfaces: dict[ObjectType, list[Method]] = field(default_factory=dict)
    defaults: dict[Field, Value] = field(default_factory=dict)  # for inherited fields
    hooks: frozenset[Hook] = frozenset()
    json_tag_key: str | None = None  # the nearest: its own, or else its parent's
    json_number: bool = False  # these three belong to that key
    json_default: bool = False
    json_fallback: bool = False
    # Under its parent's tag key or, if that has none, its own. An integer is in decimal.
    json_tag: str | None = None
    json_aliases: tuple[str, ...] = ()

    @property
    def declares_tag_key(self) -> bool:
        return self.json_tag_key != (self.parent.json_tag_key if self.parent else None)

    @property
    def wrapper(self) -> bool:
        return self.form is Form.WRAPPER

    @property
    def all_fields(self) -> list[Field]:
        return [field for level in self.lineage for field in level.fields]

    @property
    def all_interfaces(self) -> dict[ObjectType, list[Method]]:
        return {key: own for level in self.lineage for key, own in level.interfaces.items()}

    @property
    def all_defaults(self) -> dict[Field, Value]:
        """The nearest of the other defaults that it and its ancestors give to fields."""
        return {key: own for level in self.lineage for key, own in level.defaults.items()}

    @property
    def supertypes(self) -> list[ObjectType]:
        """All that it can stand for, itself included, apart from `Ref`."""
        return [*self.lineage, *self.all_interfaces]

    @property
    def lineage(self) -> list[ObjectType]:
        """The type's ancestors, base first, and then the type itself."""
        return [*self.parent.lineage, self] if self.parent else [self]


@dataclass(eq=False, repr=False)
class Module:
    name: str  # the file's stem
    path: Path  # as the user or the importing file named it
    position: Position  # the top of the file
    doc: str = ""
    prefix: str = ""
    given_name: str = ""  # the `module` key
    implicit_upcasts: bool = True
    tracked: bool = False
    deprecates: bool = False  # whether anything in it is deprecated
    standard: bool = False  # the standard values, which alone may use the runtime's names
    imports: list[Module] = field(default_factory=list)  # with the standard values, if it uses one
    # All that it imports, directly or not, each after its own imports; and then itself.
    closure: list[Module] = field(default_factory=list)
    enums: list[EnumType] = field(default_factory=list)
    structs: list[StructType] = field(default_factory=list)  # each after those that it holds
    externs: list[ExternType] = field(default_factory=list)
    types: list[ObjectType] = field(default_factory=list)  # each after its parent and interfaces

    @property
    def title(self) -> str:
        """What C names and scripts call it."""
        return self.given_name or self.name

    @property
    def file_name(self) -> str:
        return self.name + self.path.suffix


Container: TypeAlias = ListOf | ArrayOf | SetOf | MapOf | SignalOf
Named: TypeAlias = EnumType | StructType | ExternType | ObjectType
Single: TypeAlias = Scalar | AnyObject | Nothing | Named | OptionalOf | WeakOf
Type: TypeAlias = Single | Container

_START_EMPTY = (OptionalOf, WeakOf, Container)
