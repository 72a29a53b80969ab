"""Where a schema allows deep fields to make a diamond or a cycle."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from ...model import (
    AnyObject,
    ClonePolicy,
    Field,
    Form,
    ListOf,
    MapOf,
    ObjectType,
    SignalOf,
    is_keyed_by_value,
)
from .building import Building, Target, is_weak, target_of
from .reach import bases_of

# A step on the way round: an "object" has the "fields" of each of its levels, a field is a "slot"
# for its declared type, and a slot takes an object of that type or what a subtype's slot takes.
_Step = tuple[Literal["object", "fields", "slot"], Target]


class Shapes:
    def __init__(self, building: Building) -> None:
        self._building = building
        self._steps = self._steps_towards_cycles()

    def _deep(self, fields: Iterable[Field]) -> Iterator[tuple[Field, Target]]:
        """The fields whose objects a clone copies, if the tests can fill them."""
        for field in fields:
            target = target_of(field)
            if not target or field.clone is not ClonePolicy.DEEP or is_weak(field):
                continue
            if field.has_link_back:  # it takes no object twice, and none of its ancestors
                continue
            if self._building.gets_copied(target) and not isinstance(field.type, SignalOf):
                yield field, target

    def _sure_to_be_filled(self, type_: ObjectType) -> Iterable[tuple[Field, Target]]:
        if type_.form is Form.UNION or not self._building.is_near(type_):
            return ()
        return self._deep(type_.all_fields)

    def allows_diamond(self, type_: ObjectType) -> bool:
        """Whether two of its fields can lead to one object, directly or through another."""
        exact: set[Target] = set()  # what the fields so far can lead to
        wider: set[Target] = set()  # those types and their ancestors
        for field, target in self._sure_to_be_filled(type_):
            if isinstance(field.type, ListOf | MapOf) and not is_keyed_by_value(field.type):
                return True
            inner = () if isinstance(target, AnyObject) else self._sure_to_be_filled(target)
            reached = {target, *(beyond for _, beyond in inner)}
            ancestry: set[Target] = {AnyObject.REF}
            for each in reached:
                ancestry.update(each.supertypes if isinstance(each, ObjectType) else ())
            if reached & wider or ancestry & exact:
                return True
            exact |= reached
            wider |= ancestry
        return False

    def allows_cycle(self, type_: ObjectType) -> bool:
        return ("object", type_) in self._steps

    def towards_cycle(self, type_: ObjectType) -> ObjectType | None:
        """A type that it can hold. Going on from one to the next ends in a cycle."""
        if not self.allows_cycle(type_):
            return None
        kind, found = self._steps["object", type_]
        while kind != "object" and isinstance(found, ObjectType):
            kind, found = self._steps[kind, found]
        return found if isinstance(found, ObjectType) else type_

    def _steps_towards_cycles(self) -> dict[_Step, _Step]:
        """Takes away dead ends until none is left, and keeps one way on from each other step."""
        anything: _Step = ("slot", AnyObject.REF)  # it takes its own holder
        onward: dict[_Step, list[_Step]] = {anything: [anything]}
        for type_ in self._building.stand_ins:
            targets = (target for _, target in self._deep(type_.fields))
            own: list[_Step] = [
                ("slot", target)
                for target in targets
                if isinstance(target, AnyObject) or self._building.is_near(target)
            ]
            onward["fields", type_] = own
            onward["slot", type_] = []
            if type_.clonable and not type_.immutable and type_ in self._building.buildable:
                onward["object", type_] = [("fields", type_)]
                onward["slot", type_].append(("object", type_))
            if type_.parent:
                own.append(("fields", type_.parent))
            for base in bases_of(type_):
                onward["slot", base].append(("slot", type_))

        backward: dict[_Step, list[_Step]] = defaultdict(list)
        for step, following in onward.items():
            for later in following:
                backward[later].append(step)
        ways = {step: len(following) for step, following in onward.items()}
        dead_ends = [step for step, count in ways.items() if not count]
        while dead_ends:
            for earlier in backward[dead_ends.pop()]:
                ways[earlier] -= 1
                if not ways[earlier]:
                    dead_ends.append(earlier)
        return {
            step: next(later for later in following if ways[later])
            for step, following in onward.items()
            if ways[step]
        }
