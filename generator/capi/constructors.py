"""`new` and `create`, which come in pairs."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model import ObjectType
from . import names
from .functions import Function, Ownership, Parameter, Result
from .kinds.single import SingleField


class Constructor(NamedTuple):
    new: Function
    create: Function
    fields: Sequence[SingleField]  # what the parameters fill, in order


def constructor(
    model: ObjectType,
    end: str,
    parameters: Sequence[Parameter],
    fields: Sequence[SingleField] = (),
    doc: str = "",
    deprecated: str | None = None,
) -> Constructor:
    """`end` follows the verb in both names."""

    def function(verb: str, ownership: Ownership, doc: str) -> Function:
        return Function(
            f"{names.stem(model)}_{verb}{end}",
            Result(f"{names.type_name(model)} *", ownership, can_fail=True, is_object=True),
            parameters=parameters,
            doc=doc,
            deprecated=model.deprecated if deprecated is None else deprecated,
        )

    new, create = (
        function("new", Ownership.OWNED, ""),
        function("create", Ownership.AUTORELEASED, doc),
    )
    return Constructor(new, create, fields)
