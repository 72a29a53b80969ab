"""A public C function as data: what headers declare, and what checks and tools compare."""

import enum
from collections.abc import Sequence
from typing import NamedTuple


class Ownership(enum.StrEnum):
    """Who holds what a function gives."""

    VALUE = enum.auto()  # nothing to hold
    BORROWED = enum.auto()
    AUTORELEASED = enum.auto()
    OWNED = enum.auto()


class Access(enum.Enum):
    """What a function does with `self`."""

    READS = enum.auto()
    CHANGES = enum.auto()
    BUILDS = enum.auto()  # changes an immutable object, which no field may hold yet
    COPIES = enum.auto()  # reads it, or is given NULL
    CALLS = enum.auto()  # may change it, or is given NULL


_READING = (Access.READS, Access.COPIES)


class Receiver(NamedTuple):
    type: str  # the name of an object type
    access: Access

    @property
    def pointer(self) -> str:
        return f"const {self.type} *" if self.access in _READING else f"{self.type} *"


class Parameter(NamedTuple):
    """Declared as its type, its name and its suffix, which a pointer to a function has."""

    type: str
    name: str
    suffix: str = ""
    object_type: str | None = None  # the name of the type, if it takes an object
    braced: bool = False  # whether its argument may well be a compound literal

    @property
    def declaration(self) -> str:
        return self.type + self.name + self.suffix

    @property
    def text_kind(self) -> str | None:
        """What it borrows, if that is text."""
        return {"const char *": "string", "RefBytes ": "bytes"}.get(self.type)


class Result(NamedTuple):
    type: str  # ends in a space or a star
    ownership: Ownership = Ownership.VALUE
    can_fail: bool = False  # then it gives NULL or false, and sets the last error
    is_object: bool = False


VOID = Result("void ")
STATUS = Result("bool ", can_fail=True)
BOOL = Result("bool ")
SIZE = Result("size_t ")


class Function(NamedTuple):
    name: str
    result: Result
    receiver: Receiver | None = None
    parameters: Sequence[Parameter] = ()  # after `self`
    doc: str = ""
    deprecated: str | None = None
    announcement: str = ""  # the lines with which a mutator tells a history of its edit

    def __str__(self) -> str:
        return self.name

    @property
    def declarations(self) -> list[str]:
        """What stands between its parentheses."""
        declared = [f"{self.receiver.pointer}self"] if self.receiver else []
        for parameter in self.parameters:
            declared.append(parameter.declaration)
        return declared or ["void"]

    @property
    def arguments(self) -> list[str]:
        """What passes its parameters on, without `self`."""
        return [parameter.name for parameter in self.parameters]

    @property
    def addresses(self) -> list[str]:
        return [f"&{parameter.name}" for parameter in self.parameters]

    @property
    def give(self) -> str:
        """What a statement that passes on its result starts with."""
        return "" if self.result.type == VOID.type else "return "
