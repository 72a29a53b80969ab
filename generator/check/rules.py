"""The rules of cloning, hooks and ownership, and that every type can be created."""

from __future__ import annotations

from collections.abc import Iterator

from ..base import graph
from ..base.diagnostics import Diagnostics, quote
from ..model import (
    ClonePolicy,
    ExternType,
    Field,
    Hook,
    Module,
    ObjectType,
    OptionalOf,
    WeakOf,
    innermost,
)
from ..syntax.sections import Section
from .typecheck import OBJECTS


def check_clone_policy(field: Field, section: Section, diagnostics: Diagnostics) -> None:
    policy = section.text("clone")
    if not policy:
        return
    held = innermost(field.type)
    if field.clone is ClonePolicy.DETACH and not isinstance(held, WeakOf):
        hint = "make the type weak<T>, or use 'clone: reset' to leave the field out of a clone"
        diagnostics.error(policy.position, "'clone: detach' is only for weak references", hint)
    elif field.clone is ClonePolicy.SHARE and not isinstance(held, (WeakOf, *OBJECTS)):
        hint = "values are always copied; to share one, wrap it in a type"
        diagnostics.error(policy.position, "'clone: share' is only for objects", hint)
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
    """A pointer that is freed but cannot be copied has only ever one owner."""
    if extern.copy or not extern.free:
        return
    reason = f"{quote(extern.name)} has 'free' and no 'copy'"
    if not isinstance(field.type, OptionalOf):
        diagnostics.error(
            field.position,
            f"{quote(field.name)} must be optional, because {reason}",
            f"write optional<{extern.name}>, or give the extern a 'copy'",
        )
    elif clonable and field.clone is ClonePolicy.DEEP:
        diagnostics.error(
            field.position,
            f"{quote(field.name)} cannot be cloned, because {reason}",
            "give the field 'clone: reset', the type 'clonable: false', or the extern a 'copy'",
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


def check_creatable(module: Module, diagnostics: Diagnostics) -> None:
    """Refuse types that require themselves.

    A subclass requires all that its parent does, so no subclass, in this file or a later one, can
    fill a field that the field's own type cannot. That leaves a plain search for cycles.
    """

    def needs(type_: ObjectType) -> Iterator[tuple[Field | None, ObjectType]]:
        if type_.parent and type_.parent.module is module:
            yield None, type_.parent
        for field in type_.fields:
            if isinstance(field.type, ObjectType) and field.type.module is module:
                yield field, field.type

    def report(types: list[ObjectType], fields: list[Field | None]) -> None:
        steps = list(zip(types, fields, strict=True))
        owner, field = next((type_, field) for type_, field in steps if field)
        assert isinstance(field.type, ObjectType)
        path = graph.show_cycle([f"{t.name}.{f.name}" if f else t.name for t, f in steps])
        through = f" ({path})" if len(steps) > 1 else ""
        diagnostics.error(
            field.position,
            f"{quote(owner.name)} can never be created, because it requires itself{through}",
            f"write optional<{field.type.name}>, or weak<{field.type.name}> for a link back",
        )

    graph.dependencies_first(module.types, needs, report)
