"""Methods in C: a slot in each class's table, and the functions that users write to fill it."""

from functools import cached_property
from typing import NamedTuple

from ..model import Method, ObjectType
from . import names
from .items import item_of
from .namespace import Namespace


class CMethod:
    def __init__(self, model: Method, slot: int, namespace: Namespace) -> None:
        self.model = model
        self.slot = slot
        self.name = f"{names.stem(model.owner)}_{model.name}"
        self.returns = item_of(model.returns).type if model.returns else "void "
        self.give = "return " if model.returns else ""
        self.types = [item_of(parameter.type).type for parameter in model.parameters]
        self._namespace = namespace

    @cached_property
    def arguments(self) -> list[str]:
        return self._namespace.parameters([parameter.name for parameter in self.model.parameters])

    def parameters(self, receiver: str) -> list[str]:
        return [f"{receiver} *self", *map(str.__add__, self.types, self.arguments)]

    @property
    def pointer(self) -> str:
        """The type of the function in its slot."""
        return f"{self.returns}(*)({', '.join(['Ref *', *(t.rstrip() for t in self.types)])})"


class Implementation(NamedTuple):
    """One type's version of a method."""

    method: CMethod
    owner: ObjectType
    overridden: "Implementation | None"

    @property
    def receiver(self) -> str:
        return names.type_name(self.owner)

    @property
    def upcast(self) -> str:
        return names.upcast(self.owner)

    @property
    def name(self) -> str:
        return f"{names.stem(self.owner)}_{self.method.model.name}_impl"

    @property
    def super_name(self) -> str:
        return f"{names.stem(self.owner)}_{self.method.model.name}_super"

    @property
    def thunk(self) -> str:
        """Takes a `Ref *`, as C does not allow a call through a pointer of another type."""
        return f"ref__call_{self.name}"
