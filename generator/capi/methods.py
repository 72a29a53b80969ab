"""Methods in C: a slot in each class's table, and the functions that users write to fill it."""

from typing import NamedTuple

from ..model import Form, Method, ObjectType
from . import names
from .functions import VOID, Access, Function, Receiver
from .items import item_of
from .namespace import Namespace


class CMethod:
    def __init__(self, model: Method, slot: int, namespace: Namespace) -> None:
        owner = model.owner
        self.model = model
        self.slot = slot
        self.items = [item_of(parameter.type) for parameter in model.parameters]
        self.result = item_of(model.returns) if model.returns else None
        access = Access.READS if model.const else Access.CHANGES
        wanted = [item_of(each.type).parameter(each.name) for each in model.parameters]
        # What dispatches. It is public unless an interface's does that for it.
        self.function = Function(
            f"{names.stem(owner)}_{model.name}",
            self.result.result if self.result else VOID,
            Receiver(
                names.type_name(owner), Access.CALLS if owner.form is Form.CALLBACK else access
            ),
            namespace.parameters(wanted),
            model.doc,
            owner.deprecated if model.deprecated is None else model.deprecated,
        )

    @property
    def public_name(self) -> str:
        declared = self.model.implied_by or self.model
        return f"{names.stem(declared.owner)}_{declared.name}"

    def taking(self, type_name: str, name: str, doc: str = "") -> Function:
        """A function like it, but on a `self` of another type."""
        receiver = Receiver(type_name, Access.READS if self.model.const else Access.CHANGES)
        return self.function._replace(name=name, receiver=receiver, doc=doc, deprecated=None)


class Implementation(NamedTuple):
    """One type's version of a method."""

    method: CMethod
    owner: ObjectType
    overridden: "Implementation | None"

    def _function(self, end: str, doc: str) -> Function:
        name = f"{names.stem(self.owner)}_{self.method.model.name}_{end}"
        return self.method.taking(names.type_name(self.owner), name, doc)

    @property
    def function(self) -> Function:
        does = f"what {self.method.public_name}() does for {names.type_name(self.owner)}"
        return self._function("impl", f"You define this: {does}.")

    @property
    def super_function(self) -> Function:
        doc = f"Calls the implementation that {names.type_name(self.owner)} overrides."
        return self._function("super", doc)

    @property
    def upcast(self) -> str:
        return names.upcast(self.owner)
