"""Which types a test program describes.

It stops some imports away, or a chain of files would give programs that grow with the square of its
length. The runtime builds the distant types from their class tables, and each has tests of its own.
"""

from ...base import graph
from ...model import Module, ObjectType

MOST_IMPORTS_AWAY = 6


def near_types(module: Module) -> list[ObjectType]:
    """Each comes after its parent and its interfaces, however distant those are."""
    near = edge = {module}
    for _ in range(MOST_IMPORTS_AWAY):
        edge = {imported for each in edge for imported in each.imports} - near
        near = near | edge
    modules = graph.post_order([module], lambda each: (m for m in each.imports if m in near))
    return graph.post_order((type_ for each in modules for type_ in each.types), bases_of)


def bases_of(type_: ObjectType) -> list[ObjectType]:
    return [*([type_.parent] if type_.parent else []), *type_.interfaces]
