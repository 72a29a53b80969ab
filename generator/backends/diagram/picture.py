"""What a diagram shows, whichever language it is written in."""

import enum
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...model import (
    AnyObject,
    ClonePolicy,
    Field,
    Form,
    Module,
    Nothing,
    ObjectType,
    WeakOf,
    innermost,
    spelling,
    value_key,
    with_imports,
)
from .cycles import Target, cyclic_fields

CYCLE_COLOUR = "#c62828"


class Link(enum.Enum):
    EXTENDS = enum.auto()
    IMPLEMENTS = enum.auto()
    STRONG = enum.auto()
    CYCLIC = enum.auto()  # strong, and on a possible cycle
    WEAK = enum.auto()


class Box(NamedTuple):
    id: str
    title: str
    rows: list[str]  # the fields that are not links


class Arrow(NamedTuple):
    source: str
    target: str
    link: Link

    @property
    def is_weak_loop(self) -> bool:
        return self.link is Link.WEAK and self.source == self.target


class Picture(NamedTuple):
    groups: dict[str, list[Box]]  # by the title of their frame; those under "" have none
    arrows: dict[Arrow, list[str]]  # each with the fields that it stands for


def picture_of(named: Sequence[Module]) -> Picture:
    """Imports are drawn too, as a cycle may run through them. Standard values are, where used."""
    modules = with_imports(named)
    cyclic = cyclic_fields([type_ for module in modules for type_ in module.types])
    drawn = [module for module in modules if module.types and not module.standard]
    ids: dict[Target, str] = defaultdict(lambda: f"n{len(ids)}")
    groups: dict[str, list[Box]] = defaultdict(list)
    arrows: dict[Arrow, list[str]] = defaultdict(list)
    for module in drawn:
        for type_ in module.types:
            box = Box(ids[type_], _title(type_), [])
            groups[module.file_name if len(drawn) > 1 else ""].append(box)
            if type_.parent:
                arrows[Arrow(box.id, ids[type_.parent], Link.EXTENDS)] = []
            for interface in type_.interfaces:
                arrows[Arrow(box.id, ids[interface], Link.IMPLEMENTS)] = []
            for field in type_.fields:
                held = innermost(field.type)
                label = _label(field)
                if (key := value_key(field.type)) and key is not held:
                    arrows[Arrow(box.id, ids[key], Link.STRONG)].append(label)
                if isinstance(held, WeakOf):
                    arrows[Arrow(box.id, ids[held.item], Link.WEAK)].append(label)
                elif field in cyclic and isinstance(held, Target):
                    arrows[Arrow(box.id, ids[held], Link.CYCLIC)].append(f"{label} (cycle)")
                elif isinstance(held, Target):
                    arrows[Arrow(box.id, ids[held], Link.STRONG)].append(label)
                elif not key:
                    box.rows.append(label)
    for target, id_ in ids.items():
        if isinstance(target, AnyObject) or target.module.standard:
            groups[""].append(Box(id_, spelling(target), []))
    return Picture(groups, arrows)


def _label(field: Field) -> str:
    label = field.name + f": {spelling(field.type)}" * (field.type is not Nothing.NOTHING)
    if field.inverse and field.is_link_back:
        return f"{label} (inverse of {field.inverse.name})"
    return f"{label} (link)" if field.clone is ClonePolicy.LINK else label


def _title(type_: ObjectType) -> str:
    notes = ["immutable"] if type_.immutable else []
    if type_.form is not Form.RECORD:
        notes.append(type_.form.value)
    elif type_.abstract:
        notes.append("abstract")
    return f"{type_.name} ({' '.join(notes)})" if notes else type_.name
