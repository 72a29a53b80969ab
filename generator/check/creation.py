"""Refuses types that require themselves, and unions that are their own case."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from ..base import graph
from ..base.diagnostics import Diagnostics, quote
from ..model import Field, Form, Module, ObjectType, Type, present

_Need = tuple[Field | None, ObjectType]


def check(module: Module, diagnostics: Diagnostics) -> None:
    unions = [type_ for type_ in module.types if type_.form is Form.UNION]
    if unions and not _unions_are_grounded(module, unions, diagnostics):
        return
    stuck = _stuck(module) if unions else set(module.types)

    def needs(type_: ObjectType) -> Iterator[_Need]:
        return (need for need in _needs(type_) if type_ in stuck and need[1] in stuck)

    def report(types: list[ObjectType], fields: list[Field | None]) -> None:
        steps = list(zip(types, fields, strict=True))
        owner, field = next((t, field) for t, field in steps if field and not field.is_case)
        assert isinstance(field.type, ObjectType)
        path = graph.show_cycle([f"{t.name}.{f.name}" if f else t.name for t, f in steps])
        through = f" ({path})" if len(steps) > 1 else ""
        diagnostics.error(
            field.position,
            f"{quote(owner.name)} can never be created, because it requires itself{through}",
            f"write optional<{field.type.name}>, or weak<{field.type.name}> for a link back",
        )

    graph.dependencies_first(module.types, needs, report)


def _needs(type_: ObjectType) -> Iterator[_Need]:
    """A subclass requires all that its parent does, so none can fill what its parent cannot."""
    if type_.parent and type_.parent.module is type_.module:
        yield None, type_.parent
    for field in type_.fields:
        if isinstance(field.type, ObjectType) and field.type.module is type_.module:
            yield field, field.type


def _stuck(module: Module) -> set[ObjectType]:
    """The types that cannot be made. A union needs one of its cases, and any other type all."""
    missing: dict[ObjectType, int] = {}
    waiting: dict[ObjectType, list[ObjectType]] = defaultdict(list)
    for type_ in module.types:
        needs = [need for _, need in _needs(type_)]
        is_union = type_.form is Form.UNION
        missing[type_] = int(0 < len(needs) == len(type_.fields)) if is_union else len(needs)
        for need in needs:
            waiting[need].append(type_)
    ready = [type_ for type_, count in missing.items() if not count]
    while ready:
        for waiter in waiting[ready.pop()]:
            missing[waiter] -= 1
            if not missing[waiter]:
                ready.append(waiter)
    return {type_ for type_, count in missing.items() if count > 0}


def _unions_are_grounded(
    module: Module, unions: list[ObjectType], diagnostics: Diagnostics
) -> bool:
    """JSON has no mark for a union or a wrapper, so reading one that is its own case never ends."""
    unwrapped: dict[Type, Type] = {}
    cycles: list[list[Field]] = []

    def inner_unions(union: ObjectType) -> Iterator[tuple[Field, ObjectType]]:
        for case in union.fields:
            held = _unwrap(case.type, unwrapped)
            if isinstance(held, ObjectType) and held.form is Form.UNION and held.module is module:
                yield case, held

    def report(types: list[ObjectType], cases: list[Field]) -> None:
        cycles.append(cases)
        path = graph.show_cycle([f"{t.name}.{c.name}" for t, c in zip(types, cases, strict=True)])
        diagnostics.error(
            cases[0].position,
            f"the union {quote(types[0].name)} is one of its own cases ({path})",
            "put a list, or a type with 'fields', somewhere on the way",
        )

    graph.dependencies_first(unions, inner_unions, report)
    return not cycles


def _unwrap(type_: Type, known: dict[Type, Type]) -> Type:
    """What is inside any number of wrappers of one value."""
    passed = []
    while type_ not in known and isinstance(type_, ObjectType) and type_.wrapper and type_.fields:
        known[type_] = type_  # which ends a ring of wrappers
        passed.append(type_)
        type_ = present(type_.fields[0].type)
    found = known.get(type_, type_)
    known.update(dict.fromkeys(passed, found))
    return found
