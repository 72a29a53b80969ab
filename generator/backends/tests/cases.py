"""Which rules apply to a type. `templates/tests/rules.j2` has the body of each rule's test."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...model import (
    ClonePolicy,
    Field,
    Form,
    Hook,
    ObjectType,
    SignalOf,
    holds_callbacks,
    is_stored,
    is_tracked,
)
from .building import is_weak, target_of
from .classes import TypeDescription
from .context import Context
from .fields import FieldDescription


class Variant(NamedTuple):
    """One of several runs of a test."""

    label: str
    choice: str  # an initializer for its Ref__Test


class Case(NamedTuple):
    function: str
    rule: str  # its macro in the template
    detail: str = ""  # the field's name, or the reason for a skip
    variants: Sequence[Variant] = ()

    @property
    def condition(self) -> str | None:
        """The macro without which it is left out."""
        return "REF__TESTS_UNDO" if self.rule == _UNDO else None


_UNDO = "undo_and_redo_are_exact"

_WITH_CONTEXT = Variant("with a context", ".binding = REF__WITH_CONTEXT")
_TO_OUTSIDER = Variant("bound to an outsider", ".binding = REF__TO_OUTSIDER")
_TO_HOLDER = Variant("bound to its holder", ".binding = REF__TO_HOLDER")


def cases_of(type_: TypeDescription, context: Context) -> list[Case]:
    """A type's tests cover what it inherits too. A field's are with the type that declares it."""
    model, declare = type_.model, context.names.declare
    cases = []
    if type_.create:
        cases = [
            Case(declare(f"test_{type_.cls.stem}_{rule}"), rule, "", _variants(type_, rule))
            for rule in _type_rules(model, context)
        ]
    elif not model.abstract:
        reason = context.building.obstacle_to_building(model)
        assert reason
        cases = [Case(declare(f"test_{type_.cls.stem}_can_be_built"), "skipped", reason)]
    if model.clonable and context.building.stand_ins[model] and not type_.cls.is_union:
        for field in type_.fields:
            if promise := _promise(field, type_, context):
                cases.append(_field_case(declare(f"test_{field.stem}_{promise}"), field.model))
    for field in type_.fields if context.building.stand_ins[model] else []:
        for rule in _field_rules(field):
            cases.append(Case(declare(f"test_{field.stem}_{rule}"), rule, field.model.name))
    return cases


def _field_rules(field: FieldDescription) -> Iterator[str]:
    """Those that have nothing to do with a clone."""
    if field.model.has_link_back and field.fill:
        yield "links_back_follow_moves"
    if field.key_class and field.key_class.clonable and field.fill:
        yield "matches_by_value"


def _variants(type_: TypeDescription, rule: str) -> list[Variant]:
    if type_.callback:
        return [_WITH_CONTEXT, _TO_OUTSIDER]
    if rule == "clone_keeps_cycles":  # it finds the case that leads round
        return []
    return [
        Variant(field.model.name, f".chosen = {type_.row_address(index)}")
        for index, field in enumerate(type_.fields)
        if field.create
    ]


def _field_case(function: str, field: Field) -> Case:
    if holds_callbacks(field.type) and field.clone is not ClonePolicy.RESET:
        each = [_WITH_CONTEXT, _TO_OUTSIDER, _TO_HOLDER]  # a signal gets all at once
        variants = [] if isinstance(field.type, SignalOf) else each
        return Case(function, "callback_policy", field.name, variants)
    if field.clone is ClonePolicy.LINK:
        return Case(function, "link_policy", field.name)
    return Case(function, "weak_policy" if is_weak(field) else "policy", field.name)


def _type_rules(type_: ObjectType, context: Context) -> Iterator[str]:
    yield "create_is_autoreleased"
    yield "create_and_setters_survive_failed_allocations"
    if is_tracked(type_) and not type_.immutable and any(map(is_stored, type_.all_fields)):
        yield _UNDO
    if not type_.clonable:
        yield "is_not_clonable"
        yield "is_shared_by_clones_that_reach_it"
        return
    yield "clone_has_the_same_class_and_values"  # it names a fault that would crash the others
    yield "clone_is_autoreleased"
    fields = type_.all_fields
    is_callback = type_.form is Form.CALLBACK
    if fields:
        yield "clone_of_a_new_object_has_the_same_values"
        yield "clone_of_a_clone_has_the_same_values"
        yield "changing_the_source_leaves_the_clone"
        yield "changing_the_clone_leaves_the_source"
    if fields or is_callback:
        yield "destroying_the_source_leaves_the_clone"
        yield "destroying_the_clone_leaves_the_source"
    if is_callback or any(
        (is_weak(field) or field.clone in (ClonePolicy.SHARE, ClonePolicy.LINK))
        and not context.building.obstacle_to_filling(field)
        for field in fields
    ):
        yield "policies_hold_when_targets_are_copied_too"
    if context.shapes.allows_diamond(type_):
        yield "clone_keeps_diamonds"
    if context.shapes.allows_cycle(type_):
        yield "clone_keeps_cycles"
    yield "clone_survives_failed_allocations"
    yield "copy_is_shallow"


def _promise(field: FieldDescription, owner: TypeDescription, context: Context) -> str | None:
    """What the field's policy says of a clone, if that is more than having the same value."""
    model, target = field.model, target_of(field.model) or field.key_class
    if field.obstacle:
        return None
    if model.clone is ClonePolicy.RESET:
        return None if Hook.CLONE in owner.hooks else "is_reset_in_a_clone"
    if not target:
        return None
    if is_weak(model):
        detached = model.clone is ClonePolicy.DETACH
        return "is_detached_in_a_clone" if detached else "keeps_its_target_in_a_clone"
    if model.clone is ClonePolicy.LINK:
        return "follows_its_target_in_a_clone"
    if model.clone is ClonePolicy.SHARE or not context.building.gets_copied(target):
        return "is_shared_with_a_clone"
    if isinstance(model.type, SignalOf):
        return "keeps_connections_to_what_is_copied"
    return "is_copied_for_a_clone"
