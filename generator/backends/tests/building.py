"""Which types a test can build, and what it can put in a field of each type."""

from collections import defaultdict, deque
from collections.abc import Sequence

from ...capi.items import is_managed
from ...model import (
    AnyObject,
    ExternType,
    Field,
    Form,
    ObjectType,
    Type,
    WeakOf,
    innermost,
    value_key,
)

MOST_STAND_INS = 8  # the runtime's REF__MOST_STAND_INS

Target = ObjectType | AnyObject
_Way = tuple[ObjectType, Field | None]


def item_type(field: Field) -> Type:
    """What is left without the container, `optional` and `weak`."""
    held = innermost(field.type)
    return held.item if isinstance(held, WeakOf) else held


def target_of(field: Field) -> Target | None:
    item = item_type(field)
    return item if isinstance(item, ObjectType | AnyObject) else None


def is_weak(field: Field) -> bool:
    return isinstance(innermost(field.type), WeakOf)


def is_copied_string(extern: ExternType) -> bool:
    return bool(extern.copy) and extern.spelling.replace(" ", "") in ("char*", "constchar*")


def _can_make_up(extern: ExternType) -> bool:
    """The user's `copy` and `free` would follow a made-up pointer."""
    return not is_managed(extern) or is_copied_string(extern)


def _ways_to_create(type_: ObjectType) -> list[tuple[Field | None, list[Type]]]:
    """What each constructor takes. A union has one for each case."""
    if type_.form is Form.UNION:
        return [(case, [item_type(case)]) for case in type_.fields]
    needs = [item_type(field) for field in type_.all_fields if field.required]
    return [] if type_.abstract else [(None, needs)]


class Building:
    def __init__(self, types: Sequence[ObjectType]) -> None:
        """`types` are the near ones. Whether a distant one can be built shows when a test runs."""
        # For each type, the simplest that can be built of itself and its subtypes. None of the
        # first one's required fields leads back to it.
        self.stand_ins: dict[ObjectType, list[ObjectType]] = {type_: [] for type_ in types}
        self.buildable: dict[ObjectType, Field | None] = {}  # with a union's simplest case

        missing: dict[_Way, int] = {}
        waiting: dict[ObjectType, list[_Way]] = defaultdict(list)
        for type_ in types:
            for case, needs in _ways_to_create(type_):
                if all(_can_make_up(need) for need in needs if isinstance(need, ExternType)):
                    objects = {n for n in needs if isinstance(n, ObjectType) and self.is_near(n)}
                    missing[type_, case] = len(objects)
                    for need in objects:
                        waiting[need].append((type_, case))

        ready = deque(way for way, count in missing.items() if not count)
        while ready:
            type_, case = ready.popleft()
            if type_ in self.buildable:
                continue
            self.buildable[type_] = case
            for level in type_.supertypes:
                if len(self.stand_ins[level]) < MOST_STAND_INS:
                    self.stand_ins[level].append(type_)
                for waiter in waiting.pop(level, ()):
                    missing[waiter] -= 1
                    if not missing[waiter]:
                        ready.append(waiter)

    def is_near(self, type_: ObjectType) -> bool:
        return type_ in self.stand_ins

    def gets_copied(self, target: Target) -> bool:
        """Whether a clone copies some of what the tests put in a deep field of this type."""
        if isinstance(target, AnyObject):
            return True
        return any(each.clonable for each in self.stand_ins.get(target, [target]))

    def obstacle_to_filling(self, field: Field) -> str | None:
        item = item_type(field)
        if field.is_link_back:
            return "storing the object in its holder does"
        if isinstance(item, ExternType) and not _can_make_up(item):
            return f"only your own code can make the extern {item.name}"
        for held in (item, value_key(field.type)):
            if isinstance(held, ObjectType) and self.stand_ins.get(held) == []:
                return f"this schema and its imports have no {held.name} that can be built"
        return None

    def obstacle_to_building(self, type_: ObjectType) -> str | None:
        for field in type_.all_fields:
            if (field.required or field.is_case) and (obstacle := self.obstacle_to_filling(field)):
                what = "has only cases like" if field.is_case else "requires the field"
                return f"it {what} '{field.name}', and {obstacle}"
        return None
