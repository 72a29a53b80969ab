"""The rules of `tracked`: what a history could not record is refused, where the schema shows it."""

from ..base.diagnostics import Diagnostics, quote
from ..model import (
    Field,
    Form,
    Module,
    ObjectType,
    innermost,
    is_stored,
    is_tracked,
)


def check(module: Module, diagnostics: Diagnostics) -> None:
    for type_ in module.types:
        _check_parent(type_, diagnostics)
        for field in filter(is_stored, type_.fields if is_tracked(type_) else []):
            _check_field(field, diagnostics)


def _check_parent(type_: ObjectType, diagnostics: Diagnostics) -> None:
    parent = type_.parent
    if not parent or parent.module.standard or parent.module.tracked == type_.module.tracked:
        return
    tracked, other = (type_, parent) if type_.module.tracked else (parent, type_)
    diagnostics.error(
        type_.position,
        f"{quote(tracked.name)} is tracked and {quote(other.name)} is not,"
        " but one extends the other",
        f"add 'tracked: true' to {other.module.file_name}",
    )


def _check_field(field: Field, diagnostics: Diagnostics) -> None:
    held = innermost(field.type)
    if not isinstance(held, ObjectType) or _may_be_recorded(held):
        return
    if held.module.tracked:
        case = next(case for case in held.fields if not is_stored(case))
        reason = f"a history cannot record its case {quote(case.name)}"
        hint = "put what that case holds in a type of its own"
    else:
        reason = "it is neither tracked nor immutable"
        hint = f"add 'tracked: true' to {held.module.file_name}, or make the type immutable"
    diagnostics.error(
        field.position,
        f"the tracked field {quote(field.name)} cannot hold {quote(held.name)}, because {reason}",
        f"{hint}; or make the field weak, or give it 'json: {{skip: true}}'",
    )


def _may_be_recorded(type_: ObjectType) -> bool:
    """An interface may stand for anything, and a type with no fields for an immutable subclass."""
    is_open = type_.form is Form.INTERFACE or (type_.form is Form.RECORD and not type_.all_fields)
    return is_tracked(type_) or type_.immutable or is_open
