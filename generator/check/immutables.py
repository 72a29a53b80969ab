"""The rules of `immutable`: nothing that such an object reaches can change."""

from __future__ import annotations

from ..base.diagnostics import Diagnostics, quote
from ..model import (
    AnyObject,
    Declaration,
    ExternType,
    Field,
    Form,
    ObjectType,
    SignalOf,
    WeakOf,
    innermost,
    spelling,
)
from ..syntax.sections import Section


def inherit(type_: ObjectType, section: Section, diagnostics: Diagnostics) -> None:
    """Sets `immutable`, once the type has its parent."""
    parent = type_.parent
    type_.immutable = section.flag("immutable") or bool(parent and parent.immutable)
    if parent and parent.immutable and not section.flag("immutable", True):
        diagnostics.error(
            section.where("immutable"),
            f"'immutable' is inherited from {quote(parent.name)}",
            f"a {type_.name} can stand wherever a {parent.name} can: remove this key",
        )


def check_ancestors(type_: ObjectType, section: Section, diagnostics: Diagnostics) -> None:
    """Call it once the ancestors have their fields."""
    if not type_.immutable or not type_.parent or type_.parent.immutable:
        return
    if level := next((level for level in type_.parent.lineage if level.fields), None):
        diagnostics.error(
            section.where("immutable"),
            f"{quote(type_.name)} cannot be immutable, because it inherits fields that can change",
            f"give {quote(level.name)} 'immutable: true' instead",
            note=(level.fields[0].position, "one of them is here"),
        )


def check_field(
    owner: ObjectType,
    field: Field,
    section: Section,
    flawed: set[Declaration],
    diagnostics: Diagnostics,
) -> None:
    """For a field of an immutable type."""
    if not section.flag("readonly", True):
        message = "every field of an immutable type is readonly"
        diagnostics.error(section.where("readonly"), message, "remove 'readonly: false'")
    held = field.type if isinstance(field.type, SignalOf) else innermost(field.type)
    hint = f"keep it in a type that is not immutable, beside the {owner.name}"
    if isinstance(held, ObjectType):
        if held.immutable or held in flawed:
            return
        if held.module.standard:
            hint = "use a plain value, or a wrapper of your own that has 'immutable: true'"
        elif held.form not in (Form.INTERFACE, Form.CALLBACK):
            hint = f"give {quote(held.name)} 'immutable: true' too"
    elif isinstance(held, AnyObject):
        hint = "name an immutable type, which may be an abstract parent or a union"
    elif not isinstance(held, WeakOf | SignalOf | ExternType):
        return
    diagnostics.error(
        field.position,
        f"the immutable {quote(owner.name)} cannot hold {quote(spelling(held))}, which can change",
        hint,
    )
