"""The rules of cloning, hooks and ownership."""

from __future__ import annotations

from ..base.diagnostics import Diagnostics, quote
from ..model import (
    ClonePolicy,
    ExternType,
    Field,
    Hook,
    ObjectType,
    OptionalOf,
    SignalOf,
    WeakOf,
    has_one_owner,
    innermost,
    is_keyed_by_value,
)
from ..syntax.sections import Section
from .typecheck import OBJECTS


def check_clone_policy(field: Field, section: Section, diagnostics: Diagnostics) -> None:
    policy = section.text("clone")
    if not policy or "inverse" in section:
        return
    held = innermost(field.type)
    is_strong = isinstance(held, OBJECTS) or is_keyed_by_value(field.type)
    if field.clone is ClonePolicy.DETACH and not isinstance(held, WeakOf):
        hint = "make the type weak<T>, or use 'clone: reset' to leave the field out of a clone"
        diagnostics.error(policy.position, "'clone: detach' is only for weak references", hint)
    elif field.clone is ClonePolicy.LINK and (not is_strong or isinstance(field.type, SignalOf)):
        hint = "values are always copied; to link to one, wrap it in a type"
        if isinstance(held, WeakOf) or isinstance(field.type, SignalOf):
            hint = "remove it: this field already follows its target's copy, and never causes one"
        diagnostics.error(policy.position, "'clone: link' is only for strong references", hint)
    elif field.clone is ClonePolicy.SHARE and not (is_strong or isinstance(held, WeakOf)):
        hint = "values are always copied; to share one, wrap it in a type"
        diagnostics.error(policy.position, "'clone: share' is only for objects", hint)
    elif field.clone is ClonePolicy.RESET and field.is_case:
        hint = "a union's clone has the same case: reset the field that holds the union"
        diagnostics.error(policy.position, "'clone: reset' is not for a union's case", hint)
    elif field.clone is ClonePolicy.RESET and is_required(field, section):
        message = f"'clone: reset' has nothing to reset {quote(field.name)} to"
        diagnostics.error(policy.position, message, how_to_omit(field))


def is_required(field: Field, section: Section) -> bool:
    """Whether `create` would take the field even if its other mistakes were put right."""
    return field.required and "default" not in section and section.sound


def how_to_omit(field: Field) -> str:
    if isinstance(field.type, (ExternType, *OBJECTS)):
        return "make its type optional<T>"
    return "give it a default, or make its type optional<T>"


def check_extern(
    field: Field, extern: ExternType, clonable: bool, diagnostics: Diagnostics
) -> None:
    if not has_one_owner(extern):
        return
    reason = f"{quote(extern.name)} has 'free' and no 'copy'"
    if not isinstance(field.type, OptionalOf) and not field.is_case:
        diagnostics.error(
            field.position,
            f"{quote(field.name)} must be optional, because {reason}",
            f"write optional<{extern.name}>, or give the extern a 'copy'",
        )
    elif clonable and field.clone is ClonePolicy.DEEP:
        ways = "" if field.is_case else "the field 'clone: reset', "
        diagnostics.error(
            field.position,
            f"{quote(field.name)} cannot be cloned, because {reason}",
            f"give {ways}the type 'clonable: false', or the extern a 'copy'",
        )


def check_hooks(type_: ObjectType, section: Section, diagnostics: Diagnostics) -> None:
    written = {Hook(text.value): text.position for text in section.texts("hooks")}
    if type_.clonable and Hook.DESTROY in written and Hook.CLONE not in written:
        diagnostics.error(
            written[Hook.DESTROY],
            f"{quote(type_.name)} has a destroy hook but no clone hook",
            "a copy is destroyed too, so it must be set up: add 'clone' to the hooks, or set"
            " 'clonable: false'",
        )
    if not type_.clonable and Hook.CLONE in written:
        diagnostics.error(
            written[Hook.CLONE],
            f"{quote(type_.name)} is not clonable, so its clone hook would never run",
            "remove the hook, or 'clonable: false'",
        )


def check_cases(union: ObjectType, diagnostics: Diagnostics) -> None:
    if all(map(has_one_owner, (case.type for case in union.fields))):
        diagnostics.error(
            union.position,
            f"{quote(union.name)} can never be created, because no case can be copied into it",
            "add an empty case such as 'none:', or give an extern a 'copy'",
        )
