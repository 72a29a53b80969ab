"""What stands between a method's slot, its implementations and callers that know only tables."""

from typing import NamedTuple

from ...capi import names
from ...capi.methods import CMethod, Implementation
from ...model import Form
from . import tables


def untyped_self(method: CMethod) -> str:
    return "const Ref *" if method.model.const else "Ref *"


def slot_type(method: CMethod, name: str = "") -> str:
    """The type of the function that a class's table, or a callback, holds for it."""
    types = [item.type.rstrip() for item in method.items]
    is_callback = method.model.owner.form is Form.CALLBACK
    types = [*types, "void *"] if is_callback else [untyped_self(method), *types]
    return f"{method.function.result.type}(*{name})({', '.join(types)})"


def thunk(own: Implementation) -> str:
    """Takes a `Ref *`, as C does not allow a call through a pointer of another type."""
    return f"ref__call_{own.function.name}"


class Signature(NamedTuple):
    """A method as reflection and scripts see it."""

    method: CMethod

    @property
    def _stem(self) -> str:
        return f"{names.type_name(self.method.model.owner)}_{self.method.slot}"

    @property
    def invoker(self) -> str:
        return f"ref__invoke_{self._stem}"

    @property
    def table(self) -> str:
        return f"ref__signature_{self._stem}"

    @property
    def rows(self) -> list[str]:
        """Its parameters, then its result."""
        model = self.method.model
        rows = [tables.parameter_row(each.name, each.type) for each in model.parameters]
        return [*rows, tables.parameter_row("result", model.returns)] if model.returns else rows

    @property
    def arguments(self) -> list[str]:
        """What the invoker passes to the public function."""
        declared = self.method.model.implied_by or self.method.model
        unpacked = (
            f"*({item.type}{'const ' * item.type.endswith('*')}*)ref__arguments[{index}]"
            for index, item in enumerate(self.method.items)
        )
        return [f"({names.type_name(declared.owner)} *)self", *unpacked]

    @property
    def row(self) -> list[str]:
        model = self.method.model
        row = [f'.name = "{model.name}"', f".invoke = {self.invoker}"]
        if count := len(model.parameters):
            row += [f".parameters = {self.table}", f".parameter_count = {count}"]
        if model.returns:
            row.append(f".result = &{self.table}[{count}]")
        return [*row, ".is_const = true"] if model.const else row
