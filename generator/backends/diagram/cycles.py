"""Which fields can be part of a cycle of strong references.

A place of some type may hold that type or any below it, and an object has the fields of every
type above it. Those are opposite directions, so each type is two nodes: else a link to one
subclass would seem to reach the fields of its siblings.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...base import graph
from ...model import AnyObject, Field, ObjectType, innermost

Target = ObjectType | AnyObject


class _Place(NamedTuple):
    type: Target


def cyclic_fields(types: Sequence[ObjectType]) -> set[Field]:
    anything = _Place(AnyObject.REF)
    successors: dict[ObjectType | _Place, list[ObjectType | _Place]] = {anything: []}
    for type_ in types:
        successors[type_] = [type_.parent] if type_.parent else []
        successors[_Place(type_)] = [type_]
    links = []
    for type_ in types:
        for above in (type_.parent or AnyObject.REF, *type_.interfaces):
            successors[_Place(above)].append(_Place(type_))
        for field in [] if type_.immutable else type_.fields:  # what it holds is older than it
            if isinstance(held := innermost(field.type), Target):
                successors[type_].append(_Place(held))
                links.append((type_, field, _Place(held)))
    leaders = graph.components(successors)
    inner = [(leaders[owner], f) for owner, f, place in links if leaders[owner] == leaders[place]]
    # Fields that have inverses refuse to close a cycle among themselves.
    closable = {leader for leader, field in inner if not field.has_link_back}
    return {field for leader, field in inner if leader in closable}
