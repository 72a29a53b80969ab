"""Which types a test can build, and what it can put in a field of each type."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from ...capi.items import is_managed
from ...model import AnyObject, ExternType, Field, ObjectType, Type, WeakOf, innermost

MOST_STAND_INS = 8  # the runtime's REF__MOST_STAND_INS

Target = ObjectType | AnyObject


def item_type(field: Field) -> Type:
    """What is left without the container, `optional` and `weak`."""
    held = innermost(field.type)
    return held.item if isinstance(held, WeakOf) else held


def target_of(field: Field) -> Target | None:
    item = item_type(field)
    return item if isinstance(item, ObjectType | AnyObject) else None


def is_weak(field: Field) -> bool:
    return isinstance(innermost(field.type), WeakOf)


def all_fields(type_: ObjectType) -> Iterator[Field]:
    return (field for level in type_.lineage for field in level.fields)


def is_copied_string(extern: ExternType) -> bool:
    return bool(extern.copy) and extern.spelling.replace(" ", "") in ("char*", "constchar*")


def _can_make_up(extern: ExternType) -> bool:
    """The user's `copy` and `free` would follow a made-up pointer."""
    return not is_managed(extern) or is_copied_string(extern)


class Building:
    def __init__(self, types: Sequence[ObjectType]) -> None:
        """`types` are those of a module and of all that it imports, each after its parent."""
        # For each type, the simplest that can be built of itself and its subclasses. None of the
        # first one's required fields leads back to it.
        self.stand_ins: dict[ObjectType, list[ObjectType]] = {type_: [] for type_ in types}
        self.buildable: set[ObjectType] = set()

        missing: dict[ObjectType, int] = {}
        waiting: dict[ObjectType, list[ObjectType]] = defaultdict(list)
        for type_ in (type_ for type_ in types if not type_.abstract):
            needs = [item_type(field) for field in all_fields(type_) if field.required]
            if all(_can_make_up(need) for need in needs if isinstance(need, ExternType)):
                objects = {need for need in needs if isinstance(need, ObjectType)}
                missing[type_] = len(objects)
                for need in objects:
                    waiting[need].append(type_)

        ready = deque(type_ for type_, count in missing.items() if not count)
        while ready:
            type_ = ready.popleft()
            self.buildable.add(type_)
            for level in type_.lineage:
                if len(self.stand_ins[level]) < MOST_STAND_INS:
                    self.stand_ins[level].append(type_)
                for waiter in waiting.pop(level, ()):
                    missing[waiter] -= 1
                    if not missing[waiter]:
                        ready.append(waiter)

    def obstacle_to_filling(self, field: Field) -> str | None:
        item = item_type(field)
        if isinstance(item, ExternType) and not _can_make_up(item):
            return f"only your own code can make the extern {item.name}"
        if isinstance(item, ObjectType) and not self.stand_ins[item]:
            return f"this schema and its imports have no {item.name} that can be built"
        return None

    def obstacle_to_building(self, type_: ObjectType) -> str | None:
        for field in all_fields(type_):
            if field.required and (obstacle := self.obstacle_to_filling(field)):
                return f"it requires the field '{field.name}', and {obstacle}"
        return None
